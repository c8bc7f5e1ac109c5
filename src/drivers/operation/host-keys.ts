import * as v from 'valibot';
import { sha256 } from '../../model/digest.js';
import { reveal } from '../../model/secret.js';
import type { StoredResource } from '../../model/state.js';
import { member, type ValueMap } from '../../model/value.js';
import { membersAt } from './fields.js';
import { machinesAt, wasReplaced } from './ssh/machines.js';

/**
 * The keys that hosts have shown. Each resource keeps those that it has relied on, so a key is
 * pinned for the whole deployment for as long as anything that ran on its host exists, or until the
 * deployment replaces the machine at that address.
 */
export interface HostKeys {
  /** `host` starts as in `known_hosts`: a name, or `[NAME]:PORT`. A key is `ALGORITHM BASE64`. */
  find(host: string): string | undefined;
  /** To be awaited on each use of a key, found or new, before anything is sent to the host. */
  pin(host: string, key: string): Promise<void>;
}

/** What state holds at one moment. */
export interface Pinners {
  readonly memos: readonly ValueMap[];
  readonly records: readonly StoredResource[];
}

const memoMember = 'host_keys';

const pinSchema = v.object({
  key: v.string(),
  /** A key that the user has accepted since has a higher one. */
  serial: v.number(),
  /** The resources that had the address when the key was first seen. */
  machines: v.array(v.string()),
});

type Pin = v.InferOutput<typeof pinSchema>;

export function hostKeyIn(pinners: Pinners, host: string): string | undefined {
  const pin = latestPin(pinners.memos, host);
  return pin && !wasReplaced(pin.machines, host, pinners.records) ? pin.key : undefined;
}

/** Gives the same memo if it has that pin already. */
export function withHostKey(memo: ValueMap, pinners: Pinners, host: string, key: string): ValueMap {
  const latest = latestPin(pinners.memos, host);
  const pin =
    latest && hostKeyIn(pinners, host) === key
      ? latest
      : { key, serial: (latest?.serial ?? 0) + 1, machines: machinesAt(host, pinners.records) };
  if (latestPin([memo], host)?.serial === pin.serial) return memo;
  return { ...memo, [memoMember]: { ...membersAt(memo, memoMember), [slotOf(host)]: pin } };
}

function latestPin(memos: readonly ValueMap[], host: string): Pin | undefined {
  const slot = slotOf(host);
  return memos
    .map((memo): unknown => reveal(member(membersAt(memo, memoMember), slot) ?? null).value)
    .filter((pin) => pin !== null)
    .map((pin) => v.parse(pinSchema, pin))
    .toSorted((a, b) => b.serial - a.serial)[0];
}

/** An address may be a secret, and state cannot conceal the name of a member. */
function slotOf(host: string): string {
  return sha256(host).slice(0, 32);
}
