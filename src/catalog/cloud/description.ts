import type { UntriedType } from '../../model/plan.js';
import type { CloudReference } from '../../model/type-reference.js';
import type { CloudFamily, CloudType } from './cloud-type.js';
import { nearestType } from './family-types.js';

/** What the type reference says of a node type, or undefined if it is none of the family's. */
export function describeType(
  family: CloudFamily,
  hierarchy: readonly string[],
): CloudReference | undefined {
  const { type } = nearestType(family.types, hierarchy);
  if (!type) return undefined;
  if ('reason' in type) return { kind: 'refused', reason: type.reason, wayOut: type.wayOut };
  const { resource, tested, notes } = type;
  return {
    kind: 'mapped',
    provider: isBuiltIn(resource) ? 'topoplan itself' : family.provider.source,
    resource,
    tested: testedText(family, type),
    isUntried: tested !== 'run',
    ...(notes !== undefined && { notes }),
  };
}

/** Whether a resource type is one of topoplan's own, which no provider's schema has. */
export function isBuiltIn(resource: string): boolean {
  return resource.startsWith('topoplan_');
}

/** What a plan says of a type that has never been run against its service. */
export function untriedType(
  family: CloudFamily,
  name: string,
  type: CloudType,
): UntriedType | undefined {
  if (type.tested === 'run') return undefined;
  return { type: name, service: family.service, tested: testedText(family, type) };
}

function testedText({ imitation }: CloudFamily, { tested }: CloudType): string {
  return { run: 'run for real', applied: `applied to ${imitation}`, planned: 'only planned' }[
    tested
  ];
}
