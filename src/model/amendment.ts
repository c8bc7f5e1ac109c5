import { valueAt, withValueAt, type Path } from './path.js';
import { isMap, mapOf, type Value } from './value.js';

/** What one resource's step has written over a part of another's value. */
export type Amendment = {
  readonly path: Path;
  readonly value: Value;
  /** Takes the key out of its map. `value` is then null. */
  readonly isRemoval?: true;
};

export function amended(value: Value, amendments: readonly Amendment[]): Value {
  return amendments.reduce(
    (current, { path, value: written, isRemoval }) =>
      isRemoval ? without(current, path) : withValueAt(current, path, written),
    value,
  );
}

function without(value: Value, path: Path): Value {
  const [parentPath, key] = [path.slice(0, -1), path.at(-1)];
  const parent = valueAt(value, parentPath);
  // What is secret or unknown as a whole cannot be taken apart.
  if (!isMap(parent)) return value;
  const others = Object.entries(parent).filter(([name]) => name !== key);
  return withValueAt(value, parentPath, mapOf(others));
}
