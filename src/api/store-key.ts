import {
  readSharedSecrets,
  writeSharedSecrets,
  type SharedSecrets,
} from '../formats/shared-secrets.js';
import { sharedSecrets, type Lease } from '../model/store.js';
import { Cipher } from '../state/cipher.js';
import { replay } from '../state/replay.js';
import type { Command } from './command.js';
import { withLease } from './lease.js';
import type { LockOptions } from './options.js';
import type { Project } from './project.js';
import { readSecrets } from './stored-secrets.js';
import { storeOf } from './stores.js';

/** Each writer but a rotation holds the lock for a moment. */
const patienceSeconds = 15;

/** Holds the lock of the shared secrets. */
export function withSecretsLease<T>(
  command: Command,
  project: Project,
  { lockTimeout = patienceSeconds, purpose }: LockOptions & { readonly purpose: string },
  work: (lease: Lease) => Promise<T>,
): Promise<T> {
  return withLease(command, project, { lockTimeout, purpose, name: sharedSecrets }, work);
}

/** Stores what `change` makes of the shared secrets. */
export async function changeSecrets(
  lease: Lease,
  change: (shared: SharedSecrets) => SharedSecrets | Promise<SharedSecrets>,
): Promise<void> {
  const { revision, snapshot } = await lease.load();
  const changed = await change(readSharedSecrets(snapshot));
  await lease.commit(revision + 1, writeSharedSecrets(changed), revision);
}

/**
 * The key of the store's secrets, opened. `salt` is the one in its shared secrets, and `fresh` is
 * for a store that has no secret anywhere.
 */
export async function openStoreKey(
  command: Command,
  project: Project,
  salt: string | undefined,
  fresh?: string,
): Promise<Cipher> {
  const known = salt ?? (await saltOfAnyDeployment(command, project)) ?? fresh;
  const cipher = new Cipher(command.passphrase, known);
  cipher.unlock();
  return cipher;
}

async function saltOfAnyDeployment(
  command: Command,
  project: Project,
): Promise<string | undefined> {
  const store = await storeOf(command, project);
  for (const name of await store.deployments()) {
    if (name === sharedSecrets) continue;
    const { salt } = replay(await store.read(name), command.passphrase, true).cipher;
    if (salt !== undefined) return salt;
  }
  return undefined;
}

/**
 * To be called before a deployment's first secret is stored, with its salt. It refuses a passphrase
 * other than the store's. In a store that has none yet, it makes this the one.
 */
export async function admitKey(command: Command, project: Project, salt: string): Promise<void> {
  const known = (await readSecrets(command, project)).salt;
  if (known !== undefined) {
    await openStoreKey(command, project, known);
    return;
  }
  await withSecretsLease(command, project, { purpose: 'a first secret' }, (lease) =>
    changeSecrets(lease, async (shared) => {
      const cipher = await openStoreKey(command, project, shared.salt, salt);
      return { ...shared, salt: cipher.salt };
    }),
  );
}

/** Gives a step that admits a deployment's key once it has come to need one, and else does nothing. */
export function keyAdmission(
  command: Command,
  project: Project,
  cipher: Cipher,
): () => Promise<void> {
  let admitted = cipher.salt;
  return async () => {
    if (cipher.salt === undefined || cipher.salt === admitted) return;
    admitted = cipher.salt;
    await admitKey(command, project, admitted);
  };
}
