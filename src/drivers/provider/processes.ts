import { failure } from '../../model/diagnostic.js';
import { ProviderClient, type Launch } from './protocol/client.js';

/**
 * The processes of one provider. Each session has its own, since a process takes one configuration.
 * Calls that need none share the first, which is started on demand and becomes the first session's.
 */
export class ProviderProcesses {
  readonly #launch: Launch;
  readonly #all: Promise<ProviderClient>[] = [];
  #shared: { readonly client: Promise<ProviderClient>; isClaimed: boolean } | undefined;
  #isClosed = false;

  /** What a new process must be asked before anything else. */
  prepare: (client: ProviderClient) => Promise<unknown> = () => Promise.resolve();

  constructor(launch: Launch) {
    this.#launch = launch;
  }

  /** A process for calls that need no configuration. */
  async shared(): Promise<ProviderClient> {
    const current = (this.#shared ??= { client: this.#start(), isClaimed: false });
    const client = await current.client;
    if (client.isRunning) return client;
    // A crash over one resource must not keep the others from being checked.
    if (this.#shared === current) this.#shared = { client: this.#start(), isClaimed: false };
    return this.#shared.client;
  }

  /** A process that no other session has. */
  async claim(): Promise<ProviderClient> {
    const current = (this.#shared ??= { client: this.#start(), isClaimed: false });
    if (current.isClaimed) return this.#start();
    current.isClaimed = true;
    const client = await current.client;
    return client.isRunning ? client : this.#start();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#all.map(async (client) => (await client).close()));
  }

  async #start(): Promise<ProviderClient> {
    if (this.#isClosed)
      throw failure('provider-closed', `${this.#launch.name} has been shut down.`);
    const starting = ProviderClient.start(this.#launch);
    this.#all.push(starting);
    const client = await starting;
    await this.prepare(client);
    return client;
  }
}
