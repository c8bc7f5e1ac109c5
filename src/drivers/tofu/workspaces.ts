import { sha256 } from '../../model/digest.js';
import { canonicalText } from '../../model/equality.js';
import type { ValueMap } from '../../model/value.js';
import { withPrivateFolder } from '../../plugin/private-folder.js';
import { Backend } from './backend.js';
import type { ModuleOptions } from './options.js';
import { accessOf } from './settings.js';
import { fetchCode, localCode, type Code } from './source.js';
import { Workspace, type Setup } from './workspace.js';

/** What one command has fetched and laid out. It is all removed when the command ends. */
export class Workspaces {
  readonly #options: ModuleOptions;
  readonly #backend = new Backend();
  readonly #fetched = new Map<string, Promise<Code>>();
  readonly #open = new Map<string, Promise<Workspace>>();
  readonly #endings: (() => Promise<void>)[] = [];

  constructor(options: ModuleOptions) {
    this.#options = options;
  }

  /** A remote source is fetched once, so that a plan and its apply see the same. */
  async codeOf(inputs: ValueMap): Promise<Code> {
    const local = localCode(inputs);
    if (local) return local;
    const key = canonicalText(
      ['source', 'source_path', 'repository', 'files'].map((name) => inputs[name] ?? null),
    );
    const fetched = this.#fetched.get(key) ?? fetchCode(inputs, this.#options);
    this.#fetched.set(key, fetched);
    return fetched;
  }

  of(address: string, settings: ValueMap, setup: Setup): Promise<Workspace> {
    const { code, added, upgrades } = setup;
    const key = sha256(
      JSON.stringify([address, canonicalText(settings), code, [...added], upgrades]),
    );
    const workspace = this.#open.get(key) ?? this.#lay(settings, setup);
    this.#open.set(key, workspace);
    return workspace;
  }

  async close(): Promise<void> {
    this.#backend.close();
    await Promise.allSettled(this.#endings.map((end) => end()));
  }

  async #lay(settings: ValueMap, setup: Setup): Promise<Workspace> {
    const folder = await new Promise<string>((lend, fail) => {
      const removed = withPrivateFolder(
        'module',
        (lent) =>
          new Promise<void>((giveBack) => {
            this.#endings.push(async () => {
              giveBack();
              await removed;
            });
            lend(lent);
          }),
      ).catch(fail);
    });
    const workspace = new Workspace(folder, setup.code.directory, this.#options);
    await workspace.initialize(setup, accessOf(settings), this.#backend);
    return workspace;
  }
}
