import { aliasesOf, formatAddress, slotOf, type ResourceAddress } from '../model/address.js';
import { error, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import {
  mapOperands,
  Reference,
  type Expression,
  type ExpressionMap,
} from '../model/expression.js';
import type { Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import type { StoredResource } from '../model/state.js';
import { mapMembers, mapOf } from '../model/value.js';

export interface Moved {
  readonly resources: readonly StoredResource[];
  readonly moves: Plan['moves'];
}

/**
 * Gives stored resources the addresses that a rename or a change of counts has given them. `found`
 * has further moves, from the addresses that these give.
 */
export function applyMoves(
  stored: readonly StoredResource[],
  desired: Desired,
  found: ReadonlyMap<string, ResourceAddress>,
): Moved {
  const storedAt = new Map(stored.map(({ address }) => [slotOf(address), formatAddress(address)]));
  const destinations = new Map<string, ResourceAddress>();
  const problems: Diagnostic[] = [];
  for (const [to, { address, lifecycle, locate }] of desired.resources) {
    const aliases = aliasesOf(address.instance, lifecycle);
    const [from, rival] = aliases.flatMap((alias) => storedAt.get(slotOf(address, alias)) ?? []);
    if (rival !== undefined) {
      problems.push(
        error('rename-conflict', `State holds both ${from} and ${rival}; only one can be ${to}.`, {
          ...locate(),
          hint: 'Take the old name out of renamed_from to have its resource deleted.',
        }),
      );
    } else if (from !== undefined && from !== to) destinations.set(from, address);
  }
  // A resource that is about to be deleted may hold the address that another now gets.
  const taken = new Set(desired.resources.keys());
  for (const { address } of stored) {
    const text = formatAddress(address);
    const claimant = desired.resources.get(text);
    if (!claimant || destinations.has(text) || slotOf(claimant.address) === slotOf(address))
      continue;
    destinations.set(text, freeAddress(address, taken));
  }
  const origins = new Map([...destinations].map(([from, to]) => [formatAddress(to), from]));
  for (const [from, to] of found) destinations.set(origins.get(from) ?? from, to);
  if (problems.length > 0) throw new TopoplanError(problems);
  if (destinations.size === 0) return { resources: stored, moves: [] };
  return {
    resources: stored.map((resource) => readdress(resource, destinations)),
    moves: [...destinations].map(([from, to]) => ({ from, to: formatAddress(to) })),
  };
}

/** The address spelt with every level's index, and with more until nothing else has it. */
function freeAddress(address: ResourceAddress, taken: Set<string>): ResourceAddress {
  for (let indexes = address.instance.slot; ; indexes = [0, ...indexes]) {
    const candidate = { ...address, instance: { ...address.instance, indexes } };
    if (taken.has(formatAddress(candidate))) continue;
    taken.add(formatAddress(candidate));
    return candidate;
  }
}

/** Changes a resource's own address and those that it mentions. */
export function readdress(
  resource: StoredResource,
  destinations: ReadonlyMap<string, ResourceAddress>,
): StoredResource {
  const rename = (address: string): string => {
    const destination = destinations.get(address);
    return destination ? formatAddress(destination) : address;
  };
  const rewrite = (expression: Expression): Expression =>
    expression instanceof Reference
      ? new Reference(rename(expression.address), expression.path, expression.reading)
      : mapOperands(expression, rewrite);
  const rewriteAll = (map: ExpressionMap): ExpressionMap => mapMembers(map, rewrite);
  const dependencies = Object.entries(resource.dependencies);
  return {
    ...resource,
    address: destinations.get(formatAddress(resource.address)) ?? resource.address,
    connection: { ...resource.connection, settings: rewriteAll(resource.connection.settings) },
    late: rewriteAll(resource.late),
    dependencies: mapOf(dependencies.map(([address, born]) => [rename(address), born])),
    amends: resource.amends.map(rename),
  };
}
