import { failure } from '../../model/diagnostic.js';
import { isExpressionMap } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { unknown } from '../../model/value.js';
import type { MappingContext } from '../mapping.js';
import type { Binding } from '../mapping/bindings.js';
import { isEmpty, opened, partAt } from '../written/preview.js';
import { earlyItems, inside, propertyOf, requireKeys, type Written } from '../written/written.js';
import type { DeclaredObject } from './declared-object.js';
import { defaultsOf, manifestOf, secretDataOf } from './definition.js';
import { objectsInFiles } from './files.js';

/** The operation's input, or else the node's property. */
export function given(instance: Instance, creation: Binding, name: string): Written {
  const input = inside(creation.inputs, name);
  return input.value === null ? propertyOf(instance, name) : input;
}

/** `isKeyed` says that the `kubernetes` attribute is a map of the objects, and not the one object. */
export async function objectsOf(
  instance: Instance,
  creation: Binding,
  context: MappingContext,
): Promise<{ objects: readonly DeclaredObject[]; isKeyed: boolean }> {
  const read = (name: string): Written => given(instance, creation, name);
  const fromFiles = (files: readonly Written[], isList: boolean) =>
    objectsInFiles(files, isList, context);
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
