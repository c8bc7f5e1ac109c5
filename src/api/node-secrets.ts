import type { SharedSecret, SharedSecrets } from '../formats/shared-secrets.js';
import type { FindSecret, SecretChanges, SecretStore, StoredSecret } from '../model/utility.js';
import { member } from '../model/value.js';
import { Cipher } from '../state/cipher.js';
import { secretPrefix, type Command } from './command.js';
import type { Project } from './project.js';
import { changeSecrets, openStoreKey, withSecretsLease } from './store-key.js';
import { readSecrets } from './stored-secrets.js';

type Decide = (find: FindSecret) => SecretChanges;

/** The changes that are made under one lease. */
interface Batch {
  readonly decisions: Decide[];
  readonly stored: Promise<void>;
}

/**
 * The shared secrets, for the nodes that write them. What they read here is no `get_secret`, so it
 * makes no saved plan stale.
 */
export class NodeSecrets implements SecretStore {
  readonly #command: Command;
  readonly #project: Project;
  #seen: Promise<SharedSecrets> | undefined;
  #waiting: Batch | undefined;
  #idle: Promise<unknown> = Promise.resolve();

  constructor(command: Command, project: Project) {
    this.#command = command;
    this.#project = project;
  }

  async find(name: string): Promise<StoredSecret | undefined> {
    const { salt, secrets } = await (this.#seen ??= readSecrets(this.#command, this.#project));
    return opened(secrets.get(name), new Cipher(this.#command.passphrase, salt));
  }

  variable(secret: string): ReturnType<SecretStore['variable']> {
    const name = secretPrefix + secret;
    const text = member(this.#command.environment, name);
    return text === undefined ? undefined : { name, text };
  }

  /** Steps that come while the lock is busy share the next lease, and its one write. */
  change(decide: Decide): Promise<void> {
    if (!this.#waiting) {
      const decisions: Decide[] = [];
      const stored = this.#idle.then(() => this.#store(decisions));
      this.#waiting = { decisions, stored };
      this.#idle = stored.catch(() => {});
    }
    this.#waiting.decisions.push(decide);
    return this.#waiting.stored;
  }

  async #store(decisions: readonly Decide[]): Promise<void> {
    this.#waiting = undefined;
    const [command, project] = [this.#command, this.#project];
    let changed: SharedSecrets | undefined;
    await withSecretsLease(command, project, { purpose: "a node's secrets" }, (lease) =>
      changeSecrets(lease, async (shared) => {
        const cipher = await openStoreKey(command, project, shared.salt);
        const secrets = new Map(shared.secrets);
        for (const decide of decisions) {
          const changes = decide((name) => opened(secrets.get(name), cipher));
          for (const [name, secret] of changes) put(secrets, name, secret, cipher);
        }
        changed = { salt: cipher.salt, secrets };
        return changed;
      }),
    );
    this.#seen = changed && Promise.resolve(changed);
  }
}

function opened(secret: SharedSecret | undefined, cipher: Cipher): StoredSecret | undefined {
  return secret && { text: cipher.open(secret.ciphertext), id: secret.id ?? secret.created };
}

function put(
  secrets: Map<string, SharedSecret>,
  name: string,
  secret: StoredSecret | null,
  cipher: Cipher,
): void {
  const now = new Date().toISOString();
  if (secret) {
    const old = secrets.get(name) ?? { name, id: secret.id, created: now };
    secrets.set(name, { ...old, ciphertext: cipher.seal(secret.text), updated: now });
  } else secrets.delete(name);
}
