import { withValueAt } from '../../../model/path.js';
import { isMap, mapOf, Unknown, type Value, type ValueMap } from '../../../model/value.js';
import { numberAt, plainAt, textAt } from './fields.js';
import {
  definitionKind,
  findName,
  groupKindOf,
  nameOf,
  seemsNamespaced,
  type ObjectName,
} from './object-name.js';

const defaultTimeout = 300;

export function findTarget(inputs: ValueMap): ObjectName | undefined {
  return findName(inputs['manifest'] ?? null, inputs['namespace'] ?? null);
}

export function targetOf(inputs: ValueMap): ObjectName {
  return nameOf(inputs['manifest'] ?? null, inputs['namespace'] ?? null);
}

/** The manifest with nothing concealed, and with a namespace exactly if its kind has one. */
export function placedManifest(inputs: ValueMap, isNamespaced?: boolean): Value {
  const manifest = plainAt(inputs, 'manifest');
  const metadata = isMap(manifest) ? manifest['metadata'] : null;
  if (!isMap(metadata)) return manifest;
  const [apiVersion, kind] = [textAt(manifest, 'apiVersion'), textAt(manifest, 'kind')];
  if (isNamespaced ?? seemsNamespaced(apiVersion ?? '', kind ?? '')) {
    const namespace = metadata['namespace'] || plainAt(inputs, 'namespace') || 'default';
    return withValueAt(manifest, ['metadata', 'namespace'], namespace);
  }
  const others = Object.entries(metadata).filter(([key]) => key !== 'namespace');
  return withValueAt(manifest, ['metadata'], mapOf(others));
}

/** The same, of inputs that are known. */
export function knownManifest(inputs: ValueMap, isNamespaced?: boolean): ValueMap {
  const manifest = placedManifest(inputs, isNamespaced);
  return isMap(manifest) ? manifest : {};
}

/** A definition is of no use until it is established, so it is always waited for. */
export function mustWait(inputs: ValueMap): boolean {
  const wait = plainAt(inputs, 'wait');
  const isDefinition = groupKindOf(inputs['manifest'] ?? null) === definitionKind;
  return wait === true || wait instanceof Unknown || isDefinition;
}

export function timeoutOf(inputs: ValueMap): number {
  return numberAt(inputs, 'timeout') ?? defaultTimeout;
}
