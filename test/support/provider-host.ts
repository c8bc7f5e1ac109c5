import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { loadProviderDriver, type ProviderDriver } from '../../src/drivers/provider/driver.js';
import { TopoplanError, type Diagnostic } from '../../src/model/diagnostic.js';
import type {
  Applied,
  Planned,
  ResourceObject,
  Session,
  StepContext,
  Subject,
} from '../../src/model/driver.js';
import { formatJson, parseJson } from '../../src/model/json.js';
import type { Path } from '../../src/model/path.js';
import { concealAt, reveal } from '../../src/model/secret.js';
import type { ValueMap } from '../../src/model/value.js';
import { providerExecutable, type ProviderName } from './programs.js';

const standIn = fileURLToPath(new URL('provider-stand-in/main.mjs', import.meta.url));

/** A folder that is removed when the current test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'provider-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export interface HostOptions {
  readonly folder?: string;
  readonly environment?: Readonly<Record<string, string>>;
  readonly digest?: string;
}

/** Loads a provider that works in, and caches under, one folder. The caller closes it. */
export function loadProvider(
  name: ProviderName | 'standin',
  { folder = scratchFolder(), environment, digest = name }: HostOptions = {},
): Promise<ProviderDriver> {
  const executable = name === 'standin' ? standIn : providerExecutable(name);
  return loadProviderDriver(
    { name: `example.test/test/${name}`, version: '1.0.0', executable, digest },
    {
      cacheDirectory: join(folder, 'cache'),
      workingDirectory: folder,
      environment: { PATH: process.env['PATH'] ?? '', HOME: folder, ...environment },
    },
  );
}

/** A provider for the current test alone. */
export async function useProvider(
  ...args: Parameters<typeof loadProvider>
): Promise<ProviderDriver> {
  const driver = await loadProvider(...args);
  onTestFinished(() => driver.close());
  return driver;
}

export interface StepOptions {
  readonly prior?: ResourceObject | null;
  readonly ignoreChanges?: readonly Path[];
  readonly signal?: AbortSignal;
}

/** Takes one type of resource through its calls, in the order that the engine does. */
export class Lifecycle {
  readonly warnings: Diagnostic[] = [];
  readonly subject: Subject;
  readonly driver: ProviderDriver;
  readonly session: Session;

  /** A type that starts with `data.` is a data source. */
  constructor(driver: ProviderDriver, session: Session, type: string) {
    this.driver = driver;
    this.session = session;
    this.subject = {
      address: `${type}.test`,
      mode: type.startsWith('data.') ? 'data' : 'managed',
      type: type.replace(/^data\./, ''),
      warn: (diagnostic) => this.warnings.push(diagnostic),
    };
  }

  static async open(
    driver: ProviderDriver,
    type: string,
    settings: ValueMap = {},
  ): Promise<Lifecycle> {
    return new Lifecycle(driver, await driver.open(settings, () => {}), type);
  }

  validate(written: ValueMap, ignoreChanges: readonly Path[] = []): Promise<ValueMap> {
    return this.driver.validate(this.subject, written, ignoreChanges);
  }

  async lookUp(written: ValueMap): Promise<ResourceObject> {
    return this.session.lookUp(this.subject, await this.validate(written));
  }

  async plan(written: ValueMap, options: StepOptions = {}): Promise<Planned> {
    const { prior = null, ignoreChanges = [] } = options;
    const inputs = await this.validate(written, ignoreChanges);
    return this.session.plan(this.subject, { prior, inputs, ignoreChanges });
  }

  async apply(written: ValueMap, options: StepOptions = {}): Promise<Applied> {
    const { prior = null, ignoreChanges = [], signal } = options;
    const request = { prior, inputs: await this.validate(written, ignoreChanges), ignoreChanges };
    const { object } = await this.session.plan(this.subject, request);
    const planned = { ...request, object };
    return this.session.apply(this.subject, { prior, planned, late: {} }, stepContext(signal));
  }

  /** Applies, and throws unless that succeeds. */
  async make(written: ValueMap, options?: StepOptions): Promise<ResourceObject> {
    const { object, diagnostics } = await this.apply(written, options);
    if (!object || diagnostics.length > 0) throw new TopoplanError(diagnostics);
    return object;
  }

  delete(prior: ResourceObject): Promise<Applied> {
    return this.session.apply(this.subject, { prior, planned: null, late: {} }, stepContext());
  }

  /** What the next run would find: the object is stored as JSON, upgraded and read. */
  async refresh(object: ResourceObject): Promise<ResourceObject | null> {
    const { value, paths } = reveal(object);
    const stored = concealAt(parseJson(formatJson(value)), paths) as ResourceObject;
    return this.session.read(this.subject, await this.session.upgrade(this.subject, stored));
  }

  /** The value after a refresh, and the value that a plan from there gives. */
  async replan(
    object: ResourceObject,
    written: ValueMap,
    ignoreChanges: readonly Path[] = [],
  ): Promise<{ before: ValueMap | null; after: ValueMap; replacePaths: readonly Path[] }> {
    const prior = await this.refresh(object);
    const planned = await this.plan(written, { prior, ignoreChanges });
    return {
      before: prior && reveal(prior.value).value,
      after: reveal(planned.object.value).value,
      replacePaths: planned.replacePaths,
    };
  }
}

function stepContext(signal = new AbortController().signal): StepContext {
  const unused = (): never => {
    throw new Error('A provider has no use for this.');
  };
  return { signal, log: unused, idle: unused, checkpoint: unused, evaluate: unused, amend: unused };
}

/** The live processes that were given this folder as their home. Linux only. */
export function processesIn(folder: string): { pid: number; socketFolder: string; name: string }[] {
  return readdirSync('/proc').flatMap((entry) => {
    try {
      const variables = readFileSync(`/proc/${entry}/environ`, 'utf8').split('\0');
      const socket = variables.find((variable) => variable.startsWith('PLUGIN_UNIX_SOCKET_DIR='));
      if (!socket || !variables.includes(`HOME=${folder}`)) return [];
      const name = readFileSync(`/proc/${entry}/comm`, 'utf8').trim();
      return [{ pid: Number(entry), socketFolder: socket.slice(socket.indexOf('=') + 1), name }];
    } catch {
      return [];
    }
  });
}
