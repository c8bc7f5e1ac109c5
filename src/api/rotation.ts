import { historyRecord } from '../formats/history-record.js';
import { readDocument, writeDocument } from '../formats/sealed-document.js';
import { readSharedSecrets, type SharedSecrets } from '../formats/shared-secrets.js';
import { diagnosticsOf, failure, messageOf, TopoplanError, warning } from '../model/diagnostic.js';
import { sharedSecrets, type Lease } from '../model/store.js';
import { Cipher, type PassphraseSource } from '../state/cipher.js';
import { commit, Recording } from '../state/recording.js';
import { replay, type Replayed } from '../state/replay.js';
import { answerOf, type Askable } from './askable.js';
import { Chronicle } from './chronicle.js';
import { withCommand, type Command } from './command.js';
import { authorOf } from './deployment.js';
import { withEveryLease } from './every-lease.js';
import { noKeys, parseRecord } from './history-records.js';
import type { CommonOptions, LockOptions } from './options.js';
import { loadProject, type Project } from './project.js';
import { changeSecrets } from './store-key.js';
import { storeOf } from './stores.js';

export interface SecretsRotateOptions extends CommonOptions, LockOptions {
  /** Default: `TOPOPLAN_NEW_PASSPHRASE`. */
  readonly newPassphrase?: Askable;
}

/** What has been sealed anew. */
export type SecretsRotateResult = {
  readonly deployments: readonly string[];
  /** How many shared secrets, and how many records of history. */
  readonly secrets: number;
  readonly records: number;
};

const purpose = 'secrets rotate';

/** Seals everything in the store under a new passphrase. If it is cut short, call it again. */
export function secretsRotate(options: SecretsRotateOptions = {}): Promise<SecretsRotateResult> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    if ((await (await storeOf(command, project)).deployments()).length === 0) {
      throw noSecrets(project);
    }
    const rotation = new Rotation(command, project, await newSource(command, options));
    return withEveryLease(command, project, { ...options, purpose }, (secrets, deployments) =>
      rotation.run(secrets, deployments),
    );
  });
}

function noSecrets({ store }: Project): TopoplanError {
  return failure('no-secrets', `The store ${store} holds no secrets, so it has no passphrase.`);
}

async function newSource(
  { environment }: Command,
  { newPassphrase }: SecretsRotateOptions,
): Promise<PassphraseSource> {
  const passphrase = await answerOf(newPassphrase, environment['TOPOPLAN_NEW_PASSPHRASE']);
  if (!passphrase) {
    throw failure('missing-passphrase', 'There is no new passphrase.', {
      hint: 'Set TOPOPLAN_NEW_PASSPHRASE, or type one at a terminal.',
    });
  }
  if (passphrase === environment['TOPOPLAN_PASSPHRASE']) {
    throw failure('invalid-option', 'The new passphrase is the same as TOPOPLAN_PASSPHRASE.', {
      hint: 'That must hold the old one until the rotation has finished.',
    });
  }
  return { description: 'The new passphrase', get: () => passphrase };
}

/**
 * Opens each thing with either passphrase, and writes it with the new one. What an earlier try has
 * done is written again, as a kill inside a commit can leave the older snapshot behind.
 */
class Rotation {
  readonly #command: Command;
  readonly #project: Project;
  readonly #next: PassphraseSource;
  readonly #cipher: Cipher;

  constructor(command: Command, project: Project, next: PassphraseSource) {
    this.#command = command;
    this.#project = project;
    this.#next = next;
    this.#cipher = new Cipher(next);
  }

  async run(secrets: Lease, leases: ReadonlyMap<string, Lease>): Promise<SecretsRotateResult> {
    const stored = readSharedSecrets((await secrets.load()).snapshot);
    const shared = await about(sharedSecrets, async () => this.#resealShared(stored));
    const deployments: [string, Lease][] = [];
    let records = 0;
    for (const [name, lease] of leases) {
      const count = await about(name, () => this.#resealRecords(name, async () => {}));
      const { cipher } = await about(name, () => this.#openState(lease));
      if (count > 0 || cipher.salt !== undefined) deployments.push([name, lease]);
      records += count;
    }
    if (stored.salt === undefined && deployments.length === 0) throw noSecrets(this.#project);
    if (this.#command.stop.aborted) throw failure('interrupted', 'Nothing has been changed.');

    try {
      // First, so that no new deployment can take up the old passphrase.
      await changeSecrets(secrets, () => shared);
      for (const [name, lease] of deployments) await this.#rewrite(name, lease);
    } catch (cause) {
      const unfinished = failure('unfinished-rotation', 'The rotation has not finished.', {
        hint: 'Run it again with the same two passphrases.',
      });
      throw new TopoplanError([...diagnosticsOf(cause), ...unfinished.diagnostics], { cause });
    }
    return {
      deployments: deployments.map(([name]) => name),
      secrets: shared.secrets.size,
      records,
    };
  }

  /** The old passphrase is the one that a refusal names. */
  #sourceFor(salt: string | undefined): PassphraseSource {
    const old = this.#command.passphrase;
    if (salt === undefined) return old;
    try {
      new Cipher(old, salt).unlock();
      return old;
    } catch (refusal) {
      try {
        new Cipher(this.#next, salt).unlock();
        return this.#next;
      } catch {
        throw refusal;
      }
    }
  }

  #resealShared({ salt, secrets }: SharedSecrets): SharedSecrets {
    const old = new Cipher(this.#sourceFor(salt), salt);
    this.#cipher.unlock();
    const resealed = [...secrets].map(([name, secret]) => {
      const ciphertext = this.#cipher.seal(old.open(secret.ciphertext));
      return [name, { ...secret, ciphertext }] as const;
    });
    return { salt: this.#cipher.salt, secrets: new Map(resealed) };
  }

  async #openState(lease: Lease): Promise<Replayed> {
    const stored = await lease.load();
    const { salt } = replay(stored, this.#next, true).cipher;
    const loaded = replay(stored, this.#sourceFor(salt));
    this.#command.redactor.learn(loaded.state);
    return loaded;
  }

  /** Hands each record that has a key to `put`, sealed anew, and tells how many there were. */
  async #resealRecords(name: string, put: Lease['putRecord']): Promise<number> {
    const store = await storeOf(this.#command, this.#project);
    let count = 0;
    for (const revision of await store.records(name)) {
      const text = await store.record(name, revision);
      if (text === undefined || this.#isDamaged(name, revision, text)) continue;
      let hasKey = false;
      const content = readDocument(
        historyRecord,
        text,
        `The record of revision ${revision}`,
        (salt) => {
          hasKey = salt !== undefined;
          return new Cipher(this.#sourceFor(salt), salt);
        },
      );
      if (!hasKey) continue;
      await put(revision, writeDocument(historyRecord, content, this.#cipher));
      count++;
    }
    return count;
  }

  /** Such a record must not keep a passphrase that has leaked in use. */
  #isDamaged(name: string, revision: number, text: string): boolean {
    try {
      parseRecord(text, revision, noKeys);
      return false;
    } catch (thrown) {
      if (diagnosticsOf(thrown)[0]?.code !== historyRecord.code) throw thrown;
      const message = `Deployment "${name}": ${messageOf(thrown)} It stays under the old passphrase.`;
      this.#command.report([warning(historyRecord.code, message)]);
      return true;
    }
  }

  async #rewrite(deployment: string, lease: Lease): Promise<void> {
    await this.#resealRecords(deployment, (revision, text) => lease.putRecord(revision, text));
    const [command, cipher] = [this.#command, this.#cipher];
    // How much history to keep is for each deployment's own runs to say.
    const project = { ...this.#project, deployment, history: Infinity };
    const loaded = await this.#openState(lease);
    const author = authorOf({ ...project, name: loaded.owner ?? project.name });
    const chronicle = new Chronicle({ command, project, lease, cipher, purpose, saved: undefined });
    if (loaded.entries > 0) await chronicle.closeInterrupted(loaded.state, loaded.cipher);
    const { base } = await Recording.start(lease, author, { ...loaded, cipher });
    await chronicle.open(base.revision + 1);
    await chronicle.close(base, await commit(lease, author, cipher, base));
  }
}

/** Says which part of the store could not be opened. */
async function about<T>(name: string, open: () => Promise<T>): Promise<T> {
  try {
    return await open();
  } catch (cause) {
    const part = name === sharedSecrets ? 'the shared secrets' : `deployment "${name}"`;
    const placed = diagnosticsOf(cause).map((found) => ({
      ...found,
      message: `Nothing has been changed, because of ${part}. ${found.message}`,
    }));
    throw new TopoplanError(placed, { cause });
  }
}
