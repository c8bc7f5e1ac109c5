import { formatAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import type { Ledger } from '../model/ledger.js';
import { isNull, reveal } from '../model/secret.js';
import { objectKey, type StoredResource } from '../model/state.js';
import { member, type Value, type ValueMap } from '../model/value.js';
import { conflictingSettings, type Link } from './connections.js';
import { subjectOf, type Run } from './run.js';

/** The id by which its provider knows an object, if it has one. It may be secret. */
export function idOf({ object }: StoredResource): Value | undefined {
  const id = member(object.value, 'id');
  return id === undefined || isNull(id) ? undefined : id;
}

/** Its address, with its id unless that is secret. */
export function labelOf(resource: StoredResource): string {
  const [address, id] = [formatAddress(resource.address), idOf(resource)];
  return typeof id === 'string' ? `${address} (id ${JSON.stringify(id)})` : address;
}

/**
 * Whether two records stand for one object. An id alone does not tell across addresses: every
 * `random_password` has the same, and a `local_file` has the hash of its content.
 */
export function areOneObject(a: StoredResource, b: StoredResource): boolean {
  const isOneAddress = formatAddress(a.address) === formatAddress(b.address);
  return haveSameId(a, b) && (isOneAddress || !contradict(a.object.value, b.object.value));
}

/** Refuses an object, just read through `link`, that another record of state stands for. */
export async function requireUnclaimed(
  run: Run,
  link: Link,
  ledger: Ledger,
  found: StoredResource,
): Promise<void> {
  const claimOf = ({ address, connection, object }: StoredResource): string | undefined =>
    link.driver.naming?.claim(connection.identity, address.type, object.inputs);
  const isHolder = async (other: StoredResource): Promise<boolean> => {
    if (link.driver.naming)
      return claimOf(found) !== undefined && claimOf(other) === claimOf(found);
    if (!haveSameId(other, found)) return false;
    const [session, subject] = [await link.open(), subjectOf(run, other)];
    const object = await session.read(subject, await session.upgrade(subject, other.object));
    return object !== null && !contradict(object.value, found.object.value);
  };
  for (const other of ledger.resources) {
    const isPeer = other.address.mode === 'managed' && other.address.type === found.address.type;
    if (isPeer && objectKey(other) !== objectKey(found) && (await isHolder(other))) {
      const holder = formatAddress(other.address);
      throw failure('duplicate-object', `State has this object already, as ${holder}.`, {
        address: formatAddress(found.address),
        hint: 'To give it another address, use "topoplan state mv".',
      });
    }
  }
}

function haveSameId(a: StoredResource, b: StoredResource): boolean {
  const [own, other] = [idOf(a), idOf(b)];
  if (own === undefined || other === undefined) return false;
  return (
    a.address.mode === b.address.mode &&
    a.address.type === b.address.type &&
    sameValue(own, other) &&
    conflictingSettings(a.connection, b.connection).length === 0
  );
}

/** Whether both give a text for some attribute, and not the same. A salted hash tells nothing. */
function contradict(a: ValueMap, b: ValueMap): boolean {
  const others = reveal(b).value;
  return Object.entries(reveal(a).value).some(([name, own]) => {
    const other = member(others, name);
    const areTexts = [own, other].every((it) => typeof it === 'string' && it !== '');
    return areTexts && own !== other && !name.endsWith('_hash');
  });
}
