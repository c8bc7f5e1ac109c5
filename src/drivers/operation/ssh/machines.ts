import { isExpressionList, partOf } from '../../../model/expression.js';
import { operationType, runtimeProperties } from '../../../model/script-program.js';
import { reveal } from '../../../model/secret.js';
import type { StoredResource } from '../../../model/state.js';
import { isList, isMap, type Value } from '../../../model/value.js';
import { membersAt } from '../fields.js';

/** Such as `public_ip`, `access_ip_v4`, `ipv4_address` and `public_dns`. */
const addressName = /(^|_)(ips?|ipv[46]|address(es)?|dns|fqdn|hostname)(_|$)/;

const addresses = new WeakMap<StoredResource, ReadonlySet<string>>();

/** The resources that have a host's address, by names that outlast a move but not a replacement. */
export function machinesAt(host: string, records: readonly StoredResource[]): string[] {
  const [, bracketed, bare] = /^(?:\[(.*?)\]|(\S*))/.exec(host) ?? [];
  const address = (bracketed ?? bare ?? '').toLowerCase();
  return [...new Set(records.filter((it) => addressesOf(it).has(address)).map(nameOf))];
}

/** Whether one of `machines` has gone, and something made since has the address. */
export function wasReplaced(
  machines: readonly string[],
  host: string,
  records: readonly StoredResource[],
): boolean {
  if (machines.length === 0) return false;
  const present = machinesAt(host, records);
  return (
    machines.some((it) => !present.includes(it)) && present.some((it) => !machines.includes(it))
  );
}

function nameOf({ address, born }: StoredResource): string {
  return `${address.type}#${born}`;
}

function addressesOf(record: StoredResource): ReadonlySet<string> {
  const found =
    addresses.get(record) ?? new Set(addressesIn(reveal(describing(record)).value, false));
  addresses.set(record, found);
  return found;
}

/** Of scripts, only those of a Compute node can have made a machine. */
function describing({ address, object, late, deposed }: StoredResource): Value {
  if (address.mode === 'data' || deposed) return null;
  if (address.type !== operationType) return object.value;
  const hierarchy = partOf('lookup', late, ['self', 'hierarchy']);
  const isCompute = isExpressionList(hierarchy) && hierarchy.includes('cloudify.nodes.Compute');
  if (!isCompute || Object.keys(membersAt(object.value, 'install')).length === 0) return null;
  return [membersAt(object.value, 'properties'), membersAt(object.value, runtimeProperties)];
}

function addressesIn(value: Value, isAddress: boolean): string[] {
  if (isList(value)) return value.flatMap((item) => addressesIn(item, isAddress));
  if (isMap(value)) {
    return Object.entries(value).flatMap(([name, it]) => addressesIn(it, addressName.test(name)));
  }
  return isAddress && typeof value === 'string' ? [value.toLowerCase()] : [];
}
