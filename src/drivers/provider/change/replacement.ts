import { compareText, sameValue } from '../../../model/equality.js';
import { formatPath, valueAt, type Path } from '../../../model/path.js';
import { isKnown } from '../../../model/secret.js';
import type { ValueMap } from '../../../model/value.js';
import { isSingle, type Fields } from '../schema.js';
import { upToSecret } from '../values/sensitivity.js';
import { distinctPaths } from './compatibility.js';

/**
 * Of the paths that a provider says force replacement, those that do. Providers also list paths
 * that did not change. A write-only attribute is never stored, so there the provider is believed.
 */
export function forcingPaths(
  fields: Fields,
  listed: readonly Path[],
  prior: ValueMap,
  planned: ValueMap,
): Path[] {
  const forcing = listed.filter((path) => {
    const after = valueAt(planned, path) ?? null;
    const isSame = isKnown(after) && sameValue(valueAt(prior, path) ?? null, after);
    return !isSame || isWriteOnly(fields, path);
  });
  return distinctPaths(forcing.map((path) => upToSecret(prior, upToSecret(planned, path)))).sort(
    (a, b) => compareText(formatPath(a), formatPath(b)),
  );
}

function isWriteOnly(fields: Fields, [name, ...rest]: Path): boolean {
  const field = typeof name === 'string' ? fields.get(name) : undefined;
  if (!field?.fields || field.writeOnly) return field?.writeOnly ?? false;
  return isWriteOnly(field.fields, isSingle(field.nesting) ? rest : rest.slice(1));
}
