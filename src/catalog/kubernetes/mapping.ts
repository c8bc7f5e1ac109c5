import { failure, type Locate } from '../../model/diagnostic.js';
import { isExpressionMap } from '../../model/expression.js';
import { manifestType } from '../../model/kubernetes.js';
import type { Path } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';
import { unknown } from '../../model/value.js';
import type { Mapped, Mapping, MappingContext, ReadResource } from '../mapping.js';
import { filesAttribute, objectAttribute } from './attribute.js';
import { accessOf, isSharedCluster, sharedClusterRefusal } from './connection.js';
import { defaultsOf, manifestOf, secretDataOf } from './definition.js';
import type { DeclaredObject } from './object.js';
import { ignoredInputs, treatmentOf } from './options.js';
import { prerequisitesOf } from './prerequisites.js';
import { isEmpty, opened, partAt } from './preview.js';
import { newPrefix } from './resources.js';
import {
  bindingsOf,
  creationIn,
  functionOf,
  refuseRelationshipTasks,
  requireDeletion,
  requireUsualBindings,
  type Binding,
  type Roles,
} from './tasks.js';
import { earlyItems, inside, propertyOf, requireKeys, type Written } from './written.js';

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

async function mapInstance(
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  if (isSharedCluster(instance)) throw sharedClusterRefusal(instance);
  const bindings = bindingsOf(instance, plugin);
  const creation = creationIn(bindings, roles);
  if (!creation) return undefined;

  // The plugin takes this input only on a node that lacks the property.
  const ownConfig = propertyOf(instance, 'client_config');
  const takesConfig = isEmpty(ownConfig.value);
  const accepted = [
    ...(acceptedInputs.get(creation.task) ?? []),
    ...(takesConfig ? ['client_config'] : []),
  ];
  requireUsualBindings(bindings, creation, roles, accepted);
  refuseRelationshipTasks(instance, plugin);
  refusePodLifecycle(instance);
  const { mode, inputs } = treatmentOf(instance);
  if (mode === 'managed') requireDeletion(instance, bindings, roles);
  const config = given(instance, creation, 'client_config');
  const { connection, credentials } = accessOf(instance, config, context);
  const ignoreChanges = ignoredInputs(instance);

  const { objects, isKeyed } = await objectsOf(instance, creation, context);
  const resources = objects.map(({ part, manifest, outline, sensitive, locate }) => ({
    mode,
    type: manifestType,
    part,
    inputs: { manifest, ...inputs },
    connection,
    ignoreChanges,
    sensitive: [...credentials, ...sensitive],
    ...prerequisitesOf(outline, inputs.namespace ?? null),
    locate: locatorOf(instance, locate),
  }));
  const keys = objects.map(({ key = '' }) => key);
  const attribute = (read: ReadResource, path: Path) => {
    if (objects.length === 0) return unknown;
    return isKeyed ? filesAttribute(read, keys, path) : objectAttribute(read, 0, path);
  };
  return { standsFor: creation.name, resources, attributes: new Map([[plugin, attribute]]) };
}

/** The operation's input, or else the node's property. */
function given(instance: Instance, creation: Binding, name: string): Written {
  const input = inside(creation.inputs, name);
  return input.value === null ? propertyOf(instance, name) : input;
}

async function objectsOf(
  instance: Instance,
  creation: Binding,
  context: MappingContext,
): Promise<{ objects: readonly DeclaredObject[]; isKeyed: boolean }> {
  const read = (name: string): Written => given(instance, creation, name);
  const fromFiles = async (files: readonly Written[], isList: boolean) =>
    (await import('./files.js')).objectsInFiles(files, isList, context);
  if (creation.task === 'file_resource_create') {
    return { objects: await fromFiles([read('file')], false), isKeyed: true };
  }
  if (creation.task === 'multiple_file_resource_create') {
    const files = read('files');
    if (isEmpty(files.value)) throw failure('invalid-property', 'files is empty.', files.locate());
    return { objects: await fromFiles(earlyItems(files), true), isKeyed: true };
  }

  // Early releases of the plugin take a file in the definition.
  const definition = read('definition');
  const file = inside(definition, 'file');
  if (isExpressionMap(opened(definition.value)) && !isEmpty(file.value)) {
    requireKeys(definition, ['file', 'apiVersion']);
    const objects = await fromFiles([file], false);
    return { objects, isKeyed: objects.length > 1 };
  }
  const apiMapping = read('api_mapping').value ?? read('_api_mapping').value;
  const defaults = defaultsOf(instance, apiMapping, propertyOf(instance, 'options').value);
  const additions = partAt(creation.inputs.value, 'definitions_additions');
  const manifest = manifestOf(definition, additions, defaults);
  const isWhole = isExpressionMap(manifest);
  const outline = isWhole
    ? manifest
    : { apiVersion: unknown, kind: defaults.kind ?? unknown, metadata: unknown };
  const sensitive = isWhole
    ? secretDataOf(manifest)
    : secretDataOf(manifest, defaults.kind ?? null);
  return {
    objects: [{ part: '', manifest, outline, sensitive, locate: definition.locate }],
    isKeyed: false,
  };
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
