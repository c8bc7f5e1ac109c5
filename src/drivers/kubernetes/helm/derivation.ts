import { sameValue } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import { conceal, concealAt, isKnown } from '../../../model/secret.js';
import {
  isList,
  isMap,
  mapChildren,
  mapMembers,
  Secret,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { plainAt } from '../objects/fields.js';
import { byKey, type ChartObject } from './documents.js';

/**
 * Conceals what a chart may have made of a secret: all that is not the same in a rendering with
 * `decoys` for the secrets. If that one failed, only the kinds and names stay open.
 */
export function concealDerived(
  objects: readonly ChartObject[],
  decoys: readonly ChartObject[] | undefined,
): ChartObject[] {
  const namesakes = byKey(decoys ?? [], '');
  const keys = new Map([...byKey(objects, '')].map(([key, object]) => [object, key]));
  return objects.map((object, index) => {
    if (object.role === 'definition') return object;
    const isAligned = decoys?.length === objects.length;
    const twin = isAligned ? decoys[index] : namesakes.get(keys.get(object) ?? '');
    const renamed = namePaths.filter((path) => {
      const name = plainAt(object.manifest, ...path);
      return decoys && isKnown(name) && name !== null && !isSameAt(path, object, twin);
    });
    const manifest = concealAt(concealUnlike(object.manifest, twin?.manifest), renamed);
    return { ...object, manifest };
  });
}

const namePaths = [
  ['metadata', 'name'],
  ['metadata', 'namespace'],
];

function isSameAt(path: readonly string[], object: ChartObject, twin?: ChartObject): boolean {
  return sameValue(plainAt(object.manifest, ...path), plainAt(twin?.manifest ?? null, ...path));
}

/** Whether the object's key would give a secret away. */
export function hasSecretName({ manifest }: ChartObject): boolean {
  return namePaths.some((path) => valueAt(manifest, path) instanceof Secret);
}

/** Conceals all of a manifest, but for its kind and name, that the `witness` does not show openly. */
export function concealUnlike(manifest: ValueMap, witness: Value = null): ValueMap {
  return mapMembers(manifest, (value, key) => {
    if (key === 'apiVersion' || key === 'kind') return value;
    if (key !== 'metadata' || !isMap(value)) return unlike(value, valueAt(witness, [key]));
    return mapMembers(value, (it, field) =>
      field === 'name' || field === 'namespace' ? it : unlike(it, valueAt(witness, [key, field])),
    );
  });
}

/** What is unknown may mix chance with a secret, as a salted hash does. Keys may be derived too. */
function unlike(value: Value, witness: Value | undefined): Value {
  if (witness === undefined || witness instanceof Secret) return conceal(value);
  if (!isList(value) && !isMap(value)) {
    return isKnown(value) && sameValue(value, witness) ? value : conceal(value);
  }
  const hasSameShape =
    (isList(value) ? isList(witness) : isMap(witness)) &&
    sameValue(Object.keys(value).toSorted(), Object.keys(witness ?? {}).toSorted());
  if (!hasSameShape) return conceal(value);
  return mapChildren(value, (child, step) => unlike(child, valueAt(witness, [step])));
}
