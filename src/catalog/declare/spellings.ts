import { mapOf } from '../../model/value.js';
import { words } from './properties.js';

type Named<T> = { readonly [name: string]: T };
type Alias = { readonly from: string };

/** Completes the short names of a table. */
export function under<T>(prefix: string, table: Named<T>): Named<T> {
  return mapOf(Object.entries(table).map(([name, entry]) => [`${prefix}${name}`, entry]));
}

/**
 * Declares each type under `prefix`, and again under `otherPrefix`. As in the plugins, the second
 * spelling derives from the first and adds nothing.
 */
export function spelledTwice<T>(
  prefix: string,
  otherPrefix: string,
  types: Named<T>,
): Named<T | Alias> {
  const aliases = Object.keys(types).map(
    (name) => [`${otherPrefix}${name}`, { from: `${prefix}${name}` }] as const,
  );
  return { ...under(prefix, types), ...mapOf(aliases) };
}

/** Types that add nothing to their parent but a name. */
export function derived(from: string, ...names: readonly string[]): Named<Alias> {
  return mapOf(words(...names).map((name) => [name, { from }]));
}
