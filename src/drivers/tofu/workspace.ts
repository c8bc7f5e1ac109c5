import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { concealShown } from '../../formats/foreign/terraform-secrets.js';
import { unlessAbsent } from '../../model/absence.js';
import { failure, hasErrors, TopoplanError } from '../../model/diagnostic.js';
import type { Warn } from '../../model/driver.js';
import { parseJson } from '../../model/json.js';
import { isMap, mapOf, type ValueMap } from '../../model/value.js';
import { Slots } from '../../plugin/slots.js';
import type { Backend, StateSlot } from './backend.js';
import { callsRemoteModule } from './code-checks.js';
import type { ModuleOptions } from './options.js';
import { findProgram, hinted, runProgram, type Ended } from './program.js';
import { providerVariables, versionsIn } from './providers.js';
import { reservedVariable, type Access } from './settings.js';
import type { Code } from './source.js';

const lockFile = '.terraform.lock.hcl';

/** Two programs must not fill the cache of providers at once. */
const installing = new Slots(1);

export interface Setup {
  readonly code: Code;
  /** Files to add to the root module, or with null to take away, by name. */
  readonly added: ReadonlyMap<string, string | null>;
  /** The versions of providers that were used last, unless they are to be upgraded. */
  readonly lock: string | undefined;
  readonly upgrades: boolean;
}

/** A module laid out in a private folder and initialized, for as long as the command lasts. */
export class Workspace {
  readonly state: StateSlot = { text: undefined };
  /** Its programs must run one at a time, as they share `state`. */
  readonly turns = new Slots(1);
  lock: string | undefined;
  readonly #folder: string;
  readonly #root: string;
  readonly #options: ModuleOptions;
  #program = '';
  #environment: Record<string, string> = {};

  constructor(folder: string, directory: string, options: ModuleOptions) {
    this.#folder = folder;
    this.#root = join(folder, 'module', directory);
    this.#options = options;
  }

  async initialize(
    { code, added, lock, upgrades }: Setup,
    access: Access,
    backend: Backend,
  ): Promise<void> {
    const options = this.#options;
    if (options.offline && callsRemoteModule(code)) {
      throw failure('offline', 'The module calls a remote one, and topoplan is offline.', {
        path: ['source'],
      });
    }
    this.#program = await findProgram(access.executable, options);
    for (const [path, content] of Object.entries(code.files)) {
      const file = join(this.#folder, 'module', path);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content, { encoding: 'base64', mode: 0o700 });
    }
    const hasOwnLock = (await this.#readLock()) !== undefined;
    const override = JSON.stringify({
      terraform: { backend: { http: await backend.serve(this.state) } },
    });
    const files = new Map([...added, ['topoplan_override.tf.json', override]]);
    if (!hasOwnLock && lock !== undefined) files.set(lockFile, lock);
    for (const [name, text] of files) {
      const file = join(this.#root, name);
      await (text === null ? rm(file, { force: true }) : writeFile(file, text));
    }

    const inherited = Object.entries(options.environment).filter(
      ([name]) => !reservedVariable.test(name),
    );
    this.#environment = {
      ...mapOf(inherited),
      ...(await providerVariables(options, this.#folder)),
      // Without checksums to go by, the program would pass the cache over.
      ...(!hasOwnLock && { TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE: '1' }),
      ...access.environment,
      CHECKPOINT_DISABLE: '1',
      TF_IN_AUTOMATION: '1',
      TF_INPUT: '0',
    };
    const args = ['init', '-no-color', ...(upgrades ? ['-upgrade'] : [])];
    await installing.run(() => this.must(args, 'invalid-module'));
    const written = await this.#readLock();
    this.lock = written === undefined ? undefined : versionsIn(written);
  }

  /** The path of a file beside the module. */
  file(name: string): string {
    return join(this.#folder, name);
  }

  run(
    args: readonly string[],
    code: string,
    stop = this.#options.abort,
    onMessage?: (message: string) => void,
  ): Promise<Ended> {
    return runProgram(this.#command(this.#program, args), code, stop, onMessage);
  }

  async must(args: readonly string[], code: string, warn?: Warn): Promise<void> {
    const { diagnostics, isLookUpFailure } = await this.run(args, code);
    const errors = diagnostics.filter((it) => it.severity === 'error');
    if (errors.length > 0) throw new TopoplanError(errors.map((it) => hinted(it, isLookUpFailure)));
    for (const diagnostic of diagnostics) warn?.(diagnostic);
  }

  /** A saved plan, or else the state, with its sensitive values concealed. */
  async show(planFile?: string): Promise<ValueMap> {
    const output = this.file('shown.json');
    const words = [this.#program, 'show', '-json', ...(planFile === undefined ? [] : [planFile])];
    const command = this.#command('/bin/sh', ['-c', 'exec "$@" >"$0"', output, ...words]);
    const { diagnostics } = await runProgram(
      command,
      'module-failed',
      new AbortController().signal,
    );
    if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
    const json = parseJson(await readFile(output, 'utf8'));
    return concealShown(isMap(json) ? json : {});
  }

  #command(executable: string, args: readonly string[]) {
    return { executable, args, environment: this.#environment, workingDirectory: this.#root };
  }

  #readLock(): Promise<string | undefined> {
    return unlessAbsent(readFile(join(this.#root, lockFile), 'utf8'));
  }
}
