import { randomUUID } from 'node:crypto';
import { failure } from '../../model/diagnostic.js';
import type { ResourceObject } from '../../model/driver.js';
import { sameValue } from '../../model/equality.js';
import type { FindSecret, SecretChanges, SecretStore, StoredSecret } from '../../model/utility.js';
import { mapOf } from '../../model/value.js';
import { plainAt, textAt } from './fields.js';
import { wishOf } from './holder-inputs.js';
import {
  isOwn,
  mayBorrow,
  settle,
  type Material,
  type Settlement,
  type Wish,
} from './settlement.js';

export interface Publication {
  readonly wish: Wish;
  readonly own: Material;
  /** Whether the plan showed this material, so that no other may take its place. */
  readonly isPromised: boolean;
  /** Whether the secrets under its former names stay. */
  readonly keepsOld: boolean;
}

/** Reads, without the lock, each secret that a resource has or wants. */
export async function lookUpSecrets(store: SecretStore, wish: Wish): Promise<FindSecret> {
  const found = new Map<string, StoredSecret | undefined>();
  for (const name of [...wish.names.values(), ...Object.keys(wish.ids)]) {
    found.set(name, await store.find(name));
  }
  return withVariables(store, wish, (name) => found.get(name));
}

/** Gives each name the id that its secret will have, should the resource be the one to make it. */
export function withIds(wish: Wish): Wish {
  const fresh = mapOf([...wish.names.values()].map((name) => [name, randomUUID()]));
  return { ...wish, ids: { ...fresh, ...wish.ids } };
}

/** Settles under the lock, since the store may have changed since the plan, and writes. */
export function publish(store: SecretStore, publication: Publication): Promise<Settlement> {
  const { wish, own, isPromised, keepsOld } = publication;
  return underLock(store, (stored) => {
    const find = withVariables(store, wish, stored);
    const settled = settle(wish, own, find);
    const { material = own } = settled;
    if (isPromised && !sameValue(material, own)) {
      throw failure('plan-broken', 'Its secrets have changed since the plan.', {
        hint: 'Plan again.',
      });
    }
    const former = keepsOld ? [] : removals(wish, stored);
    const changes = new Map<string, StoredSecret | null>(former);
    for (const [field, name] of wish.names) {
      const text = material[field] ?? '';
      if (find(name)?.text === text) changes.delete(name);
      else changes.set(name, { text, id: textAt(wish.ids, name) ?? '' });
    }
    return { changes, result: settled };
  });
}

/** Removes the secrets that are a resource's own. */
export async function withdraw(
  store: SecretStore,
  { inputs, memo }: ResourceObject,
): Promise<void> {
  const wish = wishOf(inputs, memo);
  if (plainAt(inputs, 'keep') === true || Object.keys(wish.ids).length === 0) return;
  await store.change((find) => new Map(removals(wish, find)));
}

function removals(wish: Wish, find: FindSecret): [string, null][] {
  const names = Object.keys(wish.ids).filter((name) => isOwn(wish, name, find(name)));
  return names.map((name) => [name, null]);
}

/** To a node that uses what exists, a secret exists if `get_secret` would find it. */
function withVariables(store: SecretStore, wish: Wish, find: FindSecret): FindSecret {
  if (!mayBorrow(wish.ifExists)) return find;
  return (name) => {
    const [variable, held] = [store.variable(name), find(name)];
    return variable && variable.text !== held?.text ? { text: variable.text, id: '' } : held;
  };
}

/** One resource's refusal must not fail the others that share the lease. */
async function underLock<T>(
  store: SecretStore,
  decide: (find: FindSecret) => { changes: SecretChanges; result: T },
): Promise<T> {
  let outcome = (): T => {
    throw new Error('The store changed nothing, and did not say so.');
  };
  await store.change((find) => {
    try {
      const { changes, result } = decide(find);
      outcome = () => result;
      return changes;
    } catch (thrown) {
      outcome = () => {
        throw thrown;
      };
      return new Map();
    }
  });
  return outcome();
}
