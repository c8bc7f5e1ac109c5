import { startsWithPath, valueAt, withValueAt, type Path } from './path.js';
import { concealAt, reveal } from './secret.js';
import { isMap, mapOf, Unknown, type Value, type ValueMap } from './value.js';

/**
 * Inputs in which each ignored path has the prior's value, secret if it is on either side. A map
 * key that the prior lacks is taken out. A path into an unknown, or into a list item that either
 * side lacks, changes nothing.
 */
export function keepPrior(inputs: ValueMap, prior: ValueMap, ignored: readonly Path[]): ValueMap {
  if (ignored.length === 0) return inputs;
  const [wanted, stored] = [reveal(inputs), reveal(prior)];
  const paths = ignored.flatMap((path) =>
    path.length === 0 ? Object.keys(inputs).map((key) => [key]) : [path],
  );
  const kept = paths.reduce<Value>((value, path) => keep(value, stored.value, path), wanted.value);
  const keptSecrets = stored.paths.filter((secret) =>
    paths.some((path) => startsWithPath(path, secret) || startsWithPath(secret, path)),
  );
  return isMap(kept) ? concealAt(kept, [...wanted.paths, ...keptSecrets]) : inputs;
}

function keep(inputs: Value, prior: Value, path: Path): Value {
  const lastItem = path.slice(0, path.findLastIndex((step) => typeof step === 'number') + 1);
  if (valueAt(inputs, lastItem) === undefined || valueAt(prior, lastItem) === undefined) {
    return inputs;
  }
  const parentPath = path.slice(0, -1);
  const parent = valueAt(inputs, parentPath);
  if (parent instanceof Unknown) return inputs;

  const before = valueAt(prior, path);
  if (before !== undefined) return withValueAt(inputs, path, before);
  if (!isMap(parent)) return inputs;
  const others = Object.entries(parent).filter(([key]) => key !== path.at(-1));
  const wasUnset = others.length === 0 && valueAt(prior, parentPath) === null;
  return withValueAt(inputs, parentPath, wasUnset ? null : mapOf(others));
}
