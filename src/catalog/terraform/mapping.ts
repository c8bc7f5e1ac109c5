import { failure } from '../../model/diagnostic.js';
import { sameExpression } from '../../model/equality.js';
import { fold } from '../../model/evaluation.js';
import { Call, partOf, termsOf, type Expression } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';
import type { Mapped, Mapping, MappingContext, ReadResource } from '../mapping.js';
import { fieldAttribute } from '../mapping/attributes.js';
import {
  bindingsOf,
  creationIn,
  refuseRelationshipTasks,
  requireDeletion,
  type Binding,
  type Roles,
} from '../mapping/bindings.js';
import { together } from '../mapping/together.js';
import { isEmpty, partAt } from '../written/preview.js';
import { earlyBoolean, inside, requireKeys } from '../written/written.js';
import { moduleOf } from './module.js';
import { checkInstallation, executableOf, plugin } from './program.js';

const roles: Roles = { create: /^(install|apply)$/, delete: /^(uninstall|destroy)$/ };

/** The operations at which a task does no more than the module's resource does anyway. */
const usualPlaces = new Map([
  ['uninstall', /^(stop|delete)$/],
  ['destroy', /^(stop|delete)$/],
  ['apply', /^update$/],
  ['update', /^update$/],
  ['reload_template', /^update$/],
  ['setup_linters', /./],
  ['state_pull', /./],
  ['check_status', /./],
  ['check_drift', /./],
]);

export const terraformMapping: Mapping = {
  plugin,
  // Outside the lifecycle, the plugin's tasks are what plan, drift and analyzers do.
  covers: (task) => task.startsWith('cloudify_tf.tasks.'),
  map: mapInstance,
};

async function mapInstance(
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  const bindings = bindingsOf(instance, plugin);
  if (bindings.length === 0) return undefined;
  const creation = creationIn(bindings, roles);
  for (const binding of bindings.filter(({ name }) => name !== creation?.name)) {
    requireUsual(instance, binding);
  }
  if (!creation) return undefined;
  refuseRelationshipTasks(instance, plugin, 'set_directory_config');
  const standsFor = creation.name;
  if (creation.task === 'install') {
    requireKeys(creation.inputs, ['installation_source']);
    checkInstallation(instance, context);
    const path = (): Expression => executableOf(instance, context) ?? 'tofu';
    return { standsFor, resources: [], attributes: new Map([['executable_path', path]]) };
  }
  const [resource] = await together(
    () => moduleOf(instance, context),
    () => requireKeys(creation.inputs, ['force']),
    () => requireDeletion(instance, bindings, roles),
  );
  return { standsFor, resources: [resource], attributes };
}

function resources(read: ReadResource, path: Path): Expression {
  const all = new Call('terraform_resources', [read(0, ['data']), read(0, ['objects'])]);
  return partOf('lookup', all, path);
}

const attributes: Mapped['attributes'] = new Map([
  ['outputs', fieldAttribute(0, 'outputs')],
  ['resources', resources],
  ['state', resources],
]);

/** What the type's own `update` passes: the node's settings once more. */
const repeatedSettings = ['source_path', 'variables', 'environment_variables'];

function requireUsual({ properties }: Instance, { name, task, inputs }: Binding): void {
  if (!usualPlaces.get(task)?.test(name)) {
    throw failure('unsupported-operation', `The task ${task} is not supported as ${name}.`, {
      ...inputs.locate(),
      hint: 'Keep the operations of the type. "topoplan plan" shows the module\'s changes, and analyzers check them.',
    });
  }
  if (name !== 'update') return requireKeys(inputs, []);
  const isRepeated = (key: string): boolean => {
    const given = partAt(inputs.value, key);
    const declared = partAt(properties, 'resource_config', key);
    return isEmpty(given) || sameExpression(fold(given), fold(declared));
  };
  const isLastSource = termsOf(partAt(inputs.value, 'source')).some(
    (term) => term instanceof Call && term.args.includes('last_source_location'),
  );
  requireKeys(inputs, [
    'force',
    ...repeatedSettings.filter(isRepeated),
    ...(isLastSource || isRepeated('source') ? ['source'] : []),
    ...(earlyBoolean(inside(inputs, 'destroy_previous')) ? [] : ['destroy_previous']),
  ]);
}
