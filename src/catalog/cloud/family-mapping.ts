import { concealCredentials, concealedIn } from '../../model/credentials.js';
import { failure, TopoplanError, type Locate } from '../../model/diagnostic.js';
import {
  isExpressionMap,
  mapOperands,
  partOf,
  Reference,
  referencesOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { formatPath, type Path } from '../../model/path.js';
import { providerDriver } from '../../model/resource.js';
import { suggest } from '../../model/suggestion.js';
import type { Instance } from '../../model/topology.js';
import { utilityDriver } from '../../model/utility.js';
import { mapMembers, mapOf, member } from '../../model/value.js';
import { connectionName } from '../connection-name.js';
import type { Mapped, MappedResource, Mapping, MappingContext, ReadResource } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { peek } from '../written/preview.js';
import { Bindings } from './bindings.js';
import { CloudNode, type Declared } from './cloud-node.js';
import type { CloudFamily, CloudType } from './cloud-type.js';
import { describeType, untriedType } from './description.js';
import { nearestType } from './family-types.js';

export function mappingOf(family: CloudFamily): Mapping {
  return {
    plugin: family.plugin,
    provider: family.provider,
    describe: (hierarchy) => describeType(family, hierarchy),
    covers: (task) => family.covers(task),
    map: (instance, context) => mapInstance(family, instance, context),
  };
}

async function mapInstance(
  family: CloudFamily,
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  const { name, type } = nearestType(family.types, instance.hierarchy);
  if (name === undefined || !type) return undefined;
  if ('reason' in type) {
    const hint = `${type.reason} ${type.wayOut}`;
    const message = `Node type ${name} is not supported.`;
    throw failure('unsupported-type', message, { ...instance.locate(['type']), hint });
  }
  // Another generation of the plugin has given the type its operations.
  if (new Bindings(instance, family, () => {}).all.length === 0 && hasTasksOf(instance, family)) {
    return undefined;
  }

  const node = new CloudNode(instance, type, family, context);
  node.bindings.accept(type.idleTasks?.split(' ') ?? []);
  await type.build(node);
  const settings = family.settle(node);
  const standsFor = placeInLifecycle(node, type);
  const hint = `For more, use ${type.resource} itself, by "provider:${family.provider.source}".`;
  const { properties } = node;
  properties.ignore(
    ...properties.keys.filter(
      (key) => !family.properties.has(key) || peek(properties.peek(key)) === false,
    ),
  );
  const leftovers = [properties, node.config, node.bindings].flatMap((it) => it.leftovers(hint));
  if (leftovers.length > 0) throw new TopoplanError(leftovers);

  const attributes = withCredentialsConcealed(mapOf([...node.attributes]), family);
  const indexes = new Map(node.declared.map(({ key }, index) => [key, index]));
  return {
    standsFor,
    isComplete: true,
    untried: untriedType(family, name, type),
    credentials: concealedIn(withCredentialsConcealed(instance.properties, family)),
    resources: node.declared.map((it) => ({
      ...resourceOf(node, family, it, settings),
      isMain: it.key === node.mainKey,
    })),
    attributes: new Map(
      Object.entries(attributes).map(([key, value]) => [
        key,
        (read, path) => reading(partAt(value, [key], path), indexes, read),
      ]),
    ),
  };
}

/** A provider's schema cannot say what is secret in a free-form map, or in what it is not sent. */
function withCredentialsConcealed(map: ExpressionMap, { credentials }: CloudFamily): ExpressionMap {
  return mapMembers(map, (value, key) =>
    concealCredentials(value, key, (name) => (credentials.has(name) ? 'secret' : 'plain')),
  );
}

function hasTasksOf({ operations }: Instance, { plugin }: CloudFamily): boolean {
  return [...operations.values()].some(
    ({ implementation: it }) => it.kind === 'plugin' && it.plugin === plugin,
  );
}

/** A resource cannot be made without being deleted too, or at any moment but the usual ones. */
function placeInLifecycle(node: CloudNode, type: CloudType): Mapped['standsFor'] {
  const { creation = 'create', deletion = 'delete' } = type;
  const [made] = node.bindings.claim([creation]);
  const isDeleted = deletion === null || node.bindings.claim([deletion]).length > 0;
  if (node.declared.every(({ mode }) => mode === 'data')) return 'create';
  if (!made || !isDeleted) {
    const message = `A node whose "${made ? deletion : creation}" task is switched off is not supported.`;
    const hint =
      'To keep a resource, set "lifecycle: {protect: true}". To use one that exists, set use_external_resource.';
    throw node.mistake(message, hint, 'unsupported-operation');
  }
  if (made.name === 'create' || made.name === 'configure' || made.name === 'start')
    return made.name;
  const message = `The task "${creation}" is not supported in "${made.name}".`;
  throw failure('unsupported-operation', message, {
    ...made.operation.locate(),
    hint: 'Bind it to "create".',
  });
}

const settingsOnce = oncePerLowering<ExpressionMap>();

function resourceOf(
  { instance, origins, context }: CloudNode,
  family: CloudFamily,
  { mode, type, part, inputs, after = [], ignoreChanges = [], ...options }: Declared,
  shared: ExpressionMap,
): MappedResource {
  const { address, providerSettings, lifecycle } = instance;
  const settings = { ...shared, ...providerSettings, ...options.settings };
  const firstSettings = (name: string): ExpressionMap =>
    settingsOnce(context, name, () => settings);
  const locate: Locate = ([name] = []) =>
    origins.get(member(inputs, String(name)) ?? null)?.() ?? instance.locate();
  const connection = {
    driver: providerDriver(family.provider.source),
    name: connectionName(address, options.settings ? part || type : '', settings, firstSettings),
    settings,
    locate: () => instance.locate(['properties', 'client_config']),
  };
  return {
    mode,
    type,
    part,
    inputs: withCredentialsConcealed(inputs, family),
    connection: options.isUtility ? { driver: utilityDriver, name: '', settings: {} } : connection,
    ignoreChanges: [
      ...ignoreChanges.map((it) => (typeof it === 'string' ? dottedPath(it) : it)),
      ...lifecycle.ignoreChanges,
    ],
    after: referencesOf(after.map((handle) => handle())),
    importId: options.importId,
    isPinned: options.isPinned,
    writes: options.writes,
    sensitive: options.sensitive ?? [],
    provides: [],
    requires: [],
    locate,
  };
}

function dottedPath(text: string): Path {
  return text.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

/** Cloudify's null for what is not there would turn an attribute with no mapping into a wrong plan. */
function partAt(value: Expression, trail: Path, path: Path): Expression {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (value instanceof Reference) {
    return new Reference(value.address, [...value.path, ...path], value.reading);
  }
  if (!isExpressionMap(value)) {
    const item = partOf('lookup', value, [step]);
    return Array.isArray(value)
      ? partAt(item, [...trail, step], rest)
      : partOf('lookup', item, rest);
  }
  const child = member(value, String(step));
  if (child !== undefined) return partAt(child, [...trail, step], rest);
  const known = Object.keys(value);
  throw failure(
    'unsupported-attribute',
    `The attribute ${formatPath([...trail, step])} has no mapping.`,
    {
      hint: suggest(String(step), known) ?? `It has ${known.join(', ')}.`,
    },
  );
}

function reading(
  value: Expression,
  indexes: ReadonlyMap<string, number>,
  read: ReadResource,
): Expression {
  const index = value instanceof Reference ? indexes.get(value.address) : undefined;
  if (value instanceof Reference && index !== undefined) return read(index, value.path);
  return mapOperands(value, (operand) => reading(operand, indexes, read));
}
