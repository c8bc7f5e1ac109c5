import { sharedSecrets, type Lease } from '../model/store.js';
import type { Command } from './command.js';
import { withLease } from './lease.js';
import type { LockOptions } from './options.js';
import type { Project } from './project.js';
import { withSecretsLease } from './store-key.js';
import { storeOf } from './stores.js';

/** Holds the lock of each deployment in the store, and that of the shared secrets. */
export async function withEveryLease<T>(
  command: Command,
  project: Project,
  options: LockOptions & { readonly purpose: string },
  work: (secrets: Lease, deployments: ReadonlyMap<string, Lease>) => Promise<T>,
): Promise<T> {
  const store = await storeOf(command, project);
  const held = new Map<string, Lease>();
  const holdTheRest = async (then: () => Promise<T>): Promise<T> => {
    const names = (await store.deployments()).filter((it) => it !== sharedSecrets && !held.has(it));
    const holdFrom = (index: number): Promise<T> => {
      const name = names[index];
      if (name === undefined) return then();
      return withLease(command, project, { ...options, name }, (lease) => {
        held.set(name, lease);
        return holdFrom(index + 1);
      });
    };
    return holdFrom(0);
  };
  // A run locks its deployment before the secrets, and one may have begun during the wait.
  return holdTheRest(() =>
    withSecretsLease(command, project, options, (secrets) =>
      holdTheRest(() => work(secrets, held)),
    ),
  );
}
