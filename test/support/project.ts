import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { cloudPluginDir, pluginDir } from './programs.js';

export interface Finished {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface ResourceChange {
  address: string;
  previous_address?: string;
  action_reason?: string;
  change: {
    actions: string[];
    before: Record<string, unknown> | null;
    after: Record<string, unknown> | null;
    after_unknown: Record<string, unknown>;
    after_sensitive: Record<string, unknown>;
    replace_paths?: unknown[];
  };
}

export interface PlanJson {
  complete: boolean;
  variables: Record<string, { value: unknown }>;
  resource_changes: ResourceChange[];
  resource_drift?: ResourceChange[];
  output_changes: Record<string, unknown>;
  planned_values: {
    outputs: Record<string, { type?: unknown; value?: unknown }>;
    root_module: unknown;
  };
  prior_state?: { values: unknown };
  configuration: { root_module: { resources: { address: string; expressions?: unknown }[] } };
}

export const command = join(import.meta.dirname, '..', '..', 'dist', 'topoplan.cjs');

const keptKeys = join(import.meta.dirname, 'kept-keys.cjs');

/** Shared by all tests, so that each provider is hashed and asked for its schema once. */
const cacheHome = join(pluginDir, '..', '..', 'home');

/** A blueprint's text, from its imports and all that follows them. */
export function blueprint(providers: readonly string[], body: string): string {
  const imports = providers.map(
    (name) => `  - provider:${name.includes('/') ? name : `hashicorp/${name}`}\n`,
  );
  return `tosca_definitions_version: cloudify_dsl_1_5\nimports:\n  - cloudify/types/types.yaml\n${imports.join('')}${body}`;
}

export function finished(child: ChildProcess): Promise<Finished> {
  let [stdout, stderr] = ['', ''];
  child.stdout?.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  return once(child, 'close').then(([code]) => ({ code: code as number | null, stdout, stderr }));
}

export async function until(condition: () => boolean): Promise<void> {
  while (!condition()) await sleep(5);
}

/** A project in a temporary folder, driven through the built command as a user would. */
export class Project {
  readonly folder: string;
  readonly environment: Record<string, string | undefined>;
  readonly #keys = mkdtempSync(join(tmpdir(), 'test-keys-'));

  /** The folder's name has a space by default, as users' often do. */
  constructor(files: Readonly<Record<string, string>> = {}, prefix = 'topoplan project-') {
    this.folder = mkdtempSync(join(tmpdir(), prefix));
    this.environment = {
      PATH: process.env['PATH'],
      HOME: join(this.folder, '.home'),
      XDG_CACHE_HOME: cacheHome,
      TOPOPLAN_OFFLINE: '1',
      TOPOPLAN_PLUGIN_DIR: [pluginDir, cloudPluginDir].join(delimiter),
      TOPOPLAN_PASSPHRASE: 'correct horse',
      CHECKPOINT_DISABLE: '1',
    };
    onTestFinished(() => {
      for (const it of [this.folder, this.#keys]) rmSync(it, { recursive: true, force: true });
    });
    for (const [path, text] of Object.entries(files)) this.write(path, text);
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), text);
  }

  edit(path: string, from: string, to: string): void {
    if (!this.read(path).includes(from)) throw new Error(`${path} does not hold "${from}".`);
    this.write(path, this.read(path).replaceAll(from, to));
  }

  read(path: string): string {
    return readFileSync(this.path(path), 'utf8');
  }

  has(path: string): boolean {
    return existsSync(this.path(path));
  }

  remove(path: string): void {
    rmSync(this.path(path), { recursive: true });
  }

  /** The lines that scripts have added to a file since the last call. */
  takeLines(path: string): string[] {
    const lines = this.has(path) ? this.read(path).split('\n').slice(0, -1) : [];
    this.write(path, '');
    return lines;
  }

  /** All the text in the store. */
  storedText(): string {
    return readdirSync(this.path('.topoplan'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
      .join('\n');
  }

  start(...words: string[]): ChildProcess {
    return this.#spawn('ignore', words);
  }

  /** Runs a command that reads `input` from stdin. */
  feed(input: string | Buffer, ...words: string[]): Promise<Finished> {
    const child = this.#spawn('pipe', words);
    child.stdin?.on('error', () => {}).end(input);
    return finished(child);
  }

  #spawn(stdin: 'ignore' | 'pipe', words: readonly string[]): ChildProcess {
    return spawn(process.execPath, ['--require', keptKeys, command, ...words], {
      cwd: this.folder,
      env: { ...this.environment, TOPOPLAN_TEST_KEYS: this.#keys },
      stdio: [stdin, 'pipe', 'pipe'],
    });
  }

  run(...words: string[]): Promise<Finished> {
    return finished(this.start(...words));
  }

  /** Gives stdout, and throws unless the command succeeds. */
  async must(...words: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.run(...words);
    if (code !== 0) throw new Error(`topoplan ${words.join(' ')} exited with ${code}:\n${stderr}`);
    return stdout;
  }

  apply(...words: string[]): Promise<string> {
    return this.must('apply', '--yes', ...words);
  }

  async json<T>(...words: string[]): Promise<T> {
    return JSON.parse(await this.must(...words, '--json')) as T;
  }

  plan(...words: string[]): Promise<PlanJson> {
    return this.json<PlanJson>('plan', ...words);
  }

  /** `{ 'random_id.a': 'delete,create' }` for each planned change. */
  async actions(...words: string[]): Promise<Record<string, string>> {
    return actionsIn((await this.plan(...words)).resource_changes);
  }

  async addresses(): Promise<string[]> {
    return (await this.json<{ address: string }[]>('state', 'list')).map(({ address }) => address);
  }

  async output(name: string): Promise<string> {
    return (await this.must('output', name, '--show-sensitive')).slice(0, -1);
  }
}

export function actionsIn(changes: readonly ResourceChange[] = []): Record<string, string> {
  return Object.fromEntries(
    changes
      .map(({ address, change }) => [address, change.actions.join()])
      .filter(([, actions]) => actions !== 'no-op'),
  );
}
