import { failure, type Locate } from '../../model/diagnostic.js';
import { manifestType } from '../../model/kubernetes.js';
import type { Path } from '../../model/path.js';
import type { Instance, Operations } from '../../model/topology.js';
import { unknown } from '../../model/value.js';
import type { Mapped, MappedResource, Mapping, MappingContext, ReadResource } from '../mapping.js';
import {
  bindingsOf,
  creationIn,
  functionOf,
  refuseRelationshipTasks,
  requireDeletion,
  requireUsualBindings,
  type Binding,
  type Roles,
} from '../mapping/bindings.js';
import { oncePerLowering } from '../mapping/once.js';
import { together } from '../mapping/together.js';
import { isEmpty } from '../written/preview.js';
import { propertyOf, type Written } from '../written/written.js';
import { filesAttribute, objectAttribute } from './attribute.js';
import { accessOf, isSharedCluster, sharedClusterRefusal } from './connection.js';
import { given, objectsOf } from './objects.js';
import { ignoredInputs, treatmentOf } from './options.js';
import { prerequisitesOf } from './prerequisites.js';
import { newPrefix } from './resources.js';

const plugin = 'kubernetes';
const nouns = '(custom_|file_|multiple_file_)?resource';

const roles: Roles = {
  create: new RegExp(`^${nouns}_create$`),
  update: new RegExp(`^${nouns}_update$`),
  delete: new RegExp(`^${nouns}_delete$`),
};

/** Every plan reads each object, which is all that the reading and checking tasks do. */
const covered = new RegExp(
  `^(${nouns}_(create|read|update|delete)|(${nouns}|resource_read|custom)_check_(status|drift))$`,
);

const definitionInputs = ['definition', 'definitions_additions'];

/** The operation inputs that each creating task takes in place of the node's properties. */
const acceptedInputs = new Map([
  ['resource_create', definitionInputs],
  ['custom_resource_create', [...definitionInputs, 'api_mapping']],
  ['file_resource_create', ['file']],
  ['multiple_file_resource_create', ['files']],
]);

export const kubernetesMapping: Mapping = {
  plugin,
  covers: (task) => covered.test(functionOf(task)),
  map: mapInstance,
};

/** What an instance declares, whichever cluster it is on. */
interface Declared extends Omit<Mapped, 'resources'> {
  readonly config: Written;
  readonly resources: readonly Omit<MappedResource, 'connection'>[];
}

const answersFor =
  oncePerLowering<
    Map<Instance['properties'], { operations: Operations; declared: Declared | undefined }>
  >();

async function mapInstance(
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  if (isSharedCluster(instance)) throw sharedClusterRefusal(instance);
  // A node's instances share their properties and operations, unless those differ.
  const { address, properties, operations } = instance;
  const known = answersFor(context, address.node, () => new Map());
  const earlier = known.get(properties);
  const declared =
    earlier?.operations === operations ? earlier.declared : await declaredBy(instance, context);
  known.set(properties, { operations, declared });
  if (!declared) return undefined;
  const { connection, credentials } = accessOf(instance, declared.config, context);
  const resources = declared.resources.map((resource) => ({
    ...resource,
    connection,
    sensitive: [...credentials, ...resource.sensitive],
  }));
  return { standsFor: declared.standsFor, attributes: declared.attributes, resources };
}

async function declaredBy(
  instance: Instance,
  context: MappingContext,
): Promise<Declared | undefined> {
  const bindings = bindingsOf(instance, plugin);
  const creation = creationIn(bindings, roles);
  if (!creation) return undefined;

  const config = given(instance, creation, 'client_config');
  const [{ mode, inputs }, ignoreChanges, { objects, isKeyed }] = await together(
    () => treatmentOf(instance),
    () => ignoredInputs(instance),
    () => objectsOf(instance, creation, context),
    () => accessOf(instance, config, context),
    () => requireUsualBindings(bindings, creation, roles, inputsTaken(instance, creation)),
    () => refuseRelationshipTasks(instance, plugin),
    () => refusePodLifecycle(instance),
  );
  if (mode === 'managed') requireDeletion(instance, bindings, roles);

  const resources = objects.map(({ part, manifest, outline, sensitive, locate }) => ({
    mode,
    type: manifestType,
    part,
    inputs: { manifest, ...inputs },
    ignoreChanges,
    sensitive,
    ...prerequisitesOf(outline, inputs.namespace ?? null),
    locate: locatorOf(instance, locate),
  }));
  const keys = objects.map(({ key = '' }) => key);
  const attribute = (read: ReadResource, path: Path) => {
    if (objects.length === 0) return unknown;
    return isKeyed ? filesAttribute(read, keys, path) : objectAttribute(read, 0, path);
  };
  const attributes = new Map([[plugin, attribute]]);
  return { standsFor: creation.name, config, resources, attributes };
}

/** The plugin takes `client_config` as an input only on a node that lacks the property. */
function inputsTaken(instance: Instance, { task }: Binding): string[] {
  const takesConfig = isEmpty(propertyOf(instance, 'client_config').value);
  return [...(acceptedInputs.get(task) ?? []), ...(takesConfig ? ['client_config'] : [])];
}

function refusePodLifecycle(instance: Instance): void {
  const { value, locate } = propertyOf(instance, 'lifecycle');
  if (isEmpty(value) || !instance.hierarchy.includes(`${newPrefix}Pod`)) return;
  const hint = "Put a container's hooks under its own lifecycle, in the definition.";
  throw failure('unsupported-operation', "A Pod's lifecycle property is not supported.", {
    ...locate(),
    hint,
  });
}

function locatorOf(instance: Instance, locateInManifest: Locate): Locate {
  return ([input, ...rest] = []) => {
    if (input === undefined) return instance.locate([]);
    if (input === 'manifest') return locateInManifest(rest);
    const path = input === 'wait' ? ['validate_resource_status'] : ['options', input];
    return instance.locate(['properties', ...path]);
  };
}
