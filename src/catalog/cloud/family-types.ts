import type { Declarations } from '../../model/library.js';

/** The entry of the type that a node goes by: its own, or its nearest ancestor's. */
export function nearestType<Type>(
  types: ReadonlyMap<string, Type>,
  hierarchy: readonly string[],
): { readonly name?: string; readonly type?: Type } {
  const name = hierarchy.findLast((it) => types.has(it));
  return name === undefined ? {} : { name, type: types.get(name) };
}

export function declaredProperties({ nodeTypes = {} }: Declarations): string[] {
  return Object.values(nodeTypes).flatMap(({ properties = {} }) => Object.keys(properties));
}
