import type { CloudReference } from '../../model/type-reference.js';
import type { CloudFamily } from './cloud-type.js';

/** What the type reference says of a node type, or undefined if it is none of the family's. */
export function describeType(
  family: CloudFamily,
  hierarchy: readonly string[],
): CloudReference | undefined {
  const type = family.types.get(hierarchy.findLast((it) => family.types.has(it)) ?? '');
  if (!type) return undefined;
  if ('reason' in type) return { kind: 'refused', reason: type.reason, wayOut: type.wayOut };
  const { resource, tested, notes } = type;
  return {
    kind: 'mapped',
    provider: family.provider.source,
    resource,
    tested: tested === 'applied' ? `applied to ${family.imitation}` : 'only planned',
    ...(notes !== undefined && { notes }),
  };
}
