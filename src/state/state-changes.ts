import { formatAddress } from '../model/address.js';
import { canonicalText, sameExpression } from '../model/equality.js';
import { groupBy } from '../model/grouping.js';
import type { RecordedChange } from '../model/history.js';
import { objectKey, type State, type StoredResource } from '../model/state.js';

/** What was done between two states, as far as they show it. */
export function changesBetween(before: State, after: State): RecordedChange[] {
  const [earlier, later] = [byKey(before.resources), byKey(after.resources)];
  const removed = groupBy(
    before.resources.filter((resource) => !later.has(objectKey(resource))),
    likenessOf,
  );
  const changes: RecordedChange[] = [];
  for (const resource of after.resources) {
    const old = earlier.get(objectKey(resource));
    const origin = old ? undefined : removed.get(likenessOf(resource))?.pop();
    if (origin) changes.push({ ...done(resource, 'move'), from: formatAddress(origin.address) });
    else if (!old) changes.push(done(resource, 'add'));
    else if (isAltered(old, resource)) changes.push(done(resource, 'update'));
  }
  for (const resource of [...removed.values()].flat()) changes.push(done(resource, 'remove'));
  return [...changes, ...pendingChanges(before, after)];
}

function pendingChanges(before: State, after: State): RecordedChange[] {
  const onlyIn = (one: State, other: State): State['pending'] => {
    const known = byKey(other.pending.map(({ resource }) => resource));
    return one.pending.filter(({ resource }) => !known.has(objectKey(resource)));
  };
  return [
    ...onlyIn(before, after).map(({ resource }) => done(resource, 'settle')),
    ...onlyIn(after, before).map(({ resource, operation }) => ({
      ...done(resource, operation),
      outcome: 'pending' as const,
    })),
  ];
}

function byKey(resources: readonly StoredResource[]): Map<string, StoredResource> {
  return new Map(resources.map((resource) => [objectKey(resource), resource]));
}

/** What an object keeps when it moves to another address. */
function likenessOf({ address, born, object }: StoredResource): string {
  return `${address.type} ${born} ${canonicalText(object.value)}`;
}

function isAltered(old: StoredResource, now: StoredResource): boolean {
  return (['object', 'tainted', 'deposed', 'protect'] as const).some(
    (key) => !sameExpression(old[key], now[key]),
  );
}

function done({ address }: StoredResource, action: RecordedChange['action']): RecordedChange {
  return { address: formatAddress(address), action, outcome: 'done' };
}
