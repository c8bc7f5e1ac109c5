import { availableParallelism } from 'node:os';
import { failure } from '../../../model/diagnostic.js';
import type { Warn } from '../../../model/driver.js';
import type { ValueMap } from '../../../model/value.js';
import { Slots } from '../../../plugin/slots.js';
import { textAt } from '../objects/fields.js';
import { timeoutOf } from './inputs.js';
import type { ReleaseOptions } from './options.js';
import { findHelm } from './program.js';
import { Workspace, type Launch } from './workspace.js';

export interface Version {
  readonly major: number;
  readonly minor: number;
}

/** On whose behalf helm runs. */
export interface Caller {
  readonly inputs: ValueMap;
  readonly warn: Warn;
  readonly signal?: AbortSignal;
}

/** One helm takes some hundred megabytes. */
const mostProcesses = Math.min(Math.max(availableParallelism(), 4), 8);

/** Every use of helm in one command, a few at a time. */
export class Helm {
  readonly #options: ReleaseOptions;
  readonly #closing = new AbortController();
  readonly #programs = new Map<string, Promise<{ program: string; version: Version }>>();
  readonly #uses = new Set<Promise<unknown>>();
  readonly #slots = new Slots(mostProcesses);

  constructor(options: ReleaseOptions) {
    this.#options = { ...options, abort: AbortSignal.any([options.abort, this.#closing.signal]) };
  }

  async use<T>(
    caller: Caller,
    work: (workspace: Workspace, version: Version) => Promise<T>,
  ): Promise<T> {
    const { program, version } = await this.#program(caller);
    return this.#inTurn(this.#launch(program, caller), (workspace) => work(workspace, version));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([...this.#programs.values(), ...this.#uses]);
  }

  #launch(program: string, { inputs, signal }: Caller): Launch {
    const { environment, abort } = this.#options;
    const signals = signal ? [abort, signal] : [abort];
    return { program, environment, signal: AbortSignal.any(signals), timeout: timeoutOf(inputs) };
  }

  #program({ inputs, warn }: Caller): Promise<{ program: string; version: Version }> {
    const wanted = {
      path: textAt(inputs, 'helm', 'path'),
      source: textAt(inputs, 'helm', 'source'),
    };
    const find = async () => {
      const program = await findHelm(wanted, this.#options, warn);
      const said = await this.#inTurn(this.#launch(program, { inputs, warn }), (workspace) =>
        workspace.run(['version', '--short']),
      );
      const [major = 0, minor = 0] = /^v(\d+)\.(\d+)/.exec(said)?.slice(1).map(Number) ?? [];
      if (major < 3)
        throw failure('missing-helm', `${program} is not Helm 3 or later.`, { path: ['helm'] });
      return { program, version: { major, minor } };
    };
    const key = JSON.stringify(wanted);
    const found = this.#programs.get(key) ?? find();
    this.#programs.set(key, found);
    return found;
  }

  async #inTurn<T>(launch: Launch, work: (workspace: Workspace) => Promise<T>): Promise<T> {
    const use = this.#slots.run(() => Workspace.use(launch, work));
    this.#uses.add(use);
    try {
      return await use;
    } finally {
      this.#uses.delete(use);
    }
  }
}
