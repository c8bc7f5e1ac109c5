import { formatAddress } from '../model/address.js';
import { sameValue } from '../model/equality.js';
import { isNull } from '../model/secret.js';
import type { StoredResource } from '../model/state.js';
import { member, type Value } from '../model/value.js';

/** The id by which its provider knows an object, if it has one. It may be secret. */
export function idOf({ object }: StoredResource): Value | undefined {
  const id = member(object.value, 'id');
  return id === undefined || isNull(id) ? undefined : id;
}

/** Whether two records have one type, one place and one id. */
export function haveSameId(a: StoredResource, b: StoredResource): boolean {
  const [own, other] = [idOf(a), idOf(b)];
  if (own === undefined || other === undefined) return false;
  return (
    a.address.mode === b.address.mode &&
    a.address.type === b.address.type &&
    sameValue(own, other) &&
    sameValue(a.connection.identity, b.connection.identity)
  );
}

/** Its address, with its id unless that is secret. */
export function labelOf(resource: StoredResource): string {
  const [address, id] = [formatAddress(resource.address), idOf(resource)];
  return typeof id === 'string' ? `${address} (id ${JSON.stringify(id)})` : address;
}
