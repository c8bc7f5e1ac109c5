import { groupBy } from '../../model/grouping.js';
import type { DeclaredProperty, Structure } from './declared-type.js';

/**
 * Plugins and their generations may each declare a type of one name, and a schema cannot tell
 * which a blueprint gets. It takes whatever one of these variants does, and describes the first.
 */
export type Variants = readonly Structure[];

export function variantsByName(types: readonly Structure[]): ReadonlyMap<string, Variants> {
  return groupBy(types, ({ name }) => name);
}

export type PropertyVariants = readonly [DeclaredProperty, ...DeclaredProperty[]];

/** Each property that some variant has, as each of those declares it. */
export function propertyVariants(variants: Variants): {
  readonly [name: string]: PropertyVariants;
} {
  const found = new Map<string, PropertyVariants>();
  for (const [name, property] of variants.flatMap(({ properties }) => [...properties])) {
    const earlier = found.get(name);
    found.set(name, earlier ? [...earlier, property] : [property]);
  }
  return Object.fromEntries(found);
}
