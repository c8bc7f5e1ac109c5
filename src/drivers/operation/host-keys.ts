import { reveal } from '../../model/secret.js';
import { member, type ValueMap } from '../../model/value.js';
import { membersAt } from './object.js';

/**
 * The keys that hosts have shown. Each resource keeps those that it has relied on, so a key is
 * pinned for the whole deployment for as long as anything that ran on its host exists.
 */
export interface HostKeys {
  /** `host` is as in `known_hosts`: a name, or `[NAME]:PORT`. A key is `ALGORITHM BASE64`. */
  find(host: string): string | undefined;
  /** To be awaited on each use of a key, found or new, before anything is sent to the host. */
  pin(host: string, key: string): Promise<void>;
}

const memoMember = 'host_keys';

export function hostKeyIn(memos: readonly ValueMap[], host: string): string | undefined {
  return memos
    .map((memo) => reveal(member(membersAt(memo, memoMember), host) ?? null).value)
    .find((key) => typeof key === 'string');
}

export function withHostKey(memo: ValueMap, host: string, key: string): ValueMap {
  return { ...memo, [memoMember]: { ...membersAt(memo, memoMember), [host]: key } };
}
