import { isList, isMap, member, Secret, unknown, Unknown, type Value } from './value.js';

/** The way into a value: map keys and list indexes. */
export type Path = readonly (string | number)[];

/** One step into a list or map. A negative index counts from the end, as in Python. */
export function childAt<T>(
  container: readonly T[] | { readonly [key: string]: T },
  step: string | number,
): T | undefined {
  if (Array.isArray(container)) {
    const items: readonly T[] = container;
    return typeof step === 'number' && Number.isInteger(step) ? items.at(step) : undefined;
  }
  return member(container as { readonly [key: string]: T }, String(step));
}

/**
 * The value at a path, or `undefined` where there is none. Whatever lies inside an unknown is
 * unknown, and whatever lies inside a secret is secret.
 */
export function valueAt(value: Value, path: Path): Value | undefined {
  let current = value;
  for (let depth = 0; depth < path.length; depth++) {
    const step = path[depth] as Path[number];
    if (current instanceof Unknown) return unknown;
    if (current instanceof Secret) {
      const inner = valueAt(Secret.open(current), path.slice(depth));
      return inner === undefined ? undefined : new Secret(inner);
    }
    const child = isList(current) || isMap(current) ? childAt(current, step) : undefined;
    if (child === undefined) return undefined;
    current = child;
  }
  return current;
}

/** A copy with `replacement` at the path. Missing maps are made; a missing list item is not. */
export function withValueAt(value: Value, path: Path, replacement: Value): Value {
  const [step, ...rest] = path;
  if (step === undefined) return replacement;
  if (isList(value) && typeof step === 'number') {
    return value.map((item, index) =>
      index === step ? withValueAt(item, rest, replacement) : item,
    );
  }
  const map = isMap(value) ? value : {};
  const key = String(step);
  return { ...map, [key]: withValueAt(member(map, key) ?? null, rest, replacement) };
}

export function startsWithPath(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => step === path[index]);
}

/** `tags.Name`, `ingress[0].port`, `labels["app.kubernetes.io/name"]`. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number') return `[${step}]`;
      if (!/^[A-Za-z_][\w-]*$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}
