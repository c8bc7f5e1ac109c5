import { setMaxListeners } from 'node:events';
import { delimiter, resolve } from 'node:path';
import type { Run } from '../engine/run.js';
import { diagnosticsOf, failure, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import type { Driver } from '../model/driver.js';
import type { Event, Occurrence } from '../model/event.js';
import type { OpenGauge } from '../model/gauge.js';
import { jsonIn } from '../model/json.js';
import { Redactor } from '../model/redaction.js';
import type { Workflow } from '../model/script-program.js';
import { conceal } from '../model/secret.js';
import type { SecretStore } from '../model/utility.js';
import { mapOf, member, type Secret } from '../model/value.js';
import type { PassphraseSource } from '../state/cipher.js';
import { missingPassphrase, passphraseSource, type Environment } from './home.js';
import type { CommonOptions } from './options.js';
import { kindOf } from './text-file.js';

type Options = CommonOptions & {
  readonly parallelism?: number;
  /** The command line's own. */
  readonly openGauge?: OpenGauge;
};

export const secretPrefix = 'TOPOPLAN_SECRET_';

/** Runs one command. Whatever it throws comes out as a redacted `TopoplanError`, and no driver stays. */
export async function withCommand<T>(
  options: Options,
  work: (command: Command) => Promise<T>,
): Promise<T> {
  const command = new Command(options);
  try {
    if ((await kindOf(command.directory)) !== 'folder') {
      throw failure('missing-folder', `There is no folder ${command.directory}.`);
    }
    if (!Number.isInteger(command.parallelism) || command.parallelism < 1) {
      throw failure('invalid-option', 'The parallelism must be a whole number, 1 or more.');
    }
    return await work(command);
  } catch (thrown) {
    const isBug = !(thrown instanceof TopoplanError) && !command.redactor.knowsSecrets;
    throw new TopoplanError(command.report(diagnosticsOf(thrown)), isBug ? { cause: thrown } : {});
  } finally {
    const drivers = [...command.drivers.values()].map((driver) => driver.close());
    await Promise.all([...drivers, ...command.closers.map((close) => close())]);
  }
}

/** What lives as long as one command: its drivers, the secrets it has seen, and its listener. */
export class Command implements Run {
  readonly directory: string;
  readonly environment: Environment;
  readonly offline: boolean;
  passphrase: PassphraseSource;
  scopeFlags: readonly string[] = [];
  /** To be set before drivers are loaded. */
  workflow: Workflow | undefined;
  readonly parallelism: number;
  readonly clusterParallelism: number;
  readonly stop: AbortSignal;
  readonly abort: AbortSignal;
  readonly openGauge: OpenGauge | undefined;
  readonly redactor = new Redactor();
  readonly drivers = new Map<string, Driver>();
  /** What else must end with the command. None throws. */
  readonly closers: (() => Promise<void>)[] = [];
  /** They hear each event, as the caller's listener does. */
  readonly listeners = new Set<(event: Event) => void>();
  /** The store's value for `get_secret`, which counts where the environment has none. */
  storedSecret: (name: string) => string | undefined = () => undefined;
  /** For the nodes that write secrets. A command that reads no state has none. */
  secretStore: SecretStore | undefined;
  /** What `get_secret` has given, by name. */
  readonly secretsRead = new Map<string, Secret>();
  readonly #reported = new Map<string, Diagnostic>();
  readonly #lines = new Map<string, string | string[]>();
  #sequence = 0;

  constructor(options: Options) {
    const { signal, abortSignal, environment = process.env } = options;
    this.directory = resolve(options.directory ?? '.');
    this.environment = mapOf(
      Object.entries(environment).flatMap(([name, value]) =>
        value === undefined ? [] : [[name, value]],
      ),
    );
    this.offline =
      options.offline === true || /^(1|true)$/.test(environment['TOPOPLAN_OFFLINE'] ?? '');
    this.passphrase = passphraseSource(this.environment, (found) => this.report([found]));
    this.parallelism = options.parallelism ?? 10;
    this.clusterParallelism = options.parallelism ?? 50;
    this.abort = AbortSignal.any(abortSignal ? [abortSignal] : []);
    this.stop = AbortSignal.any(signal ? [signal, this.abort] : [this.abort]);
    // Every step in flight listens.
    setMaxListeners(0, this.abort, this.stop);
    this.openGauge = options.openGauge;
    if (options.emit) this.listeners.add(options.emit);
  }

  /** A key that is generated on one machine would lock the rest of a team out of a shared store. */
  requireOwnPassphrase(): void {
    if (!this.environment['TOPOPLAN_PASSPHRASE']) this.passphrase = missingPassphrase();
  }

  /** The environment for providers and scripts, which get a secret only where a blueprint gives it. */
  get childEnvironment(): Environment {
    const isOurs = (name: string): boolean =>
      /^TOPOPLAN_((NEW_|IMPORT_)?PASSPHRASE|STATE)$/.test(name) || name.startsWith(secretPrefix);
    return mapOf(Object.entries(this.environment).filter(([name]) => !isOurs(name)));
  }

  /** Absolute. */
  get pluginDirectories(): string[] {
    const folders = (this.environment['TOPOPLAN_PLUGIN_DIR'] ?? '')
      .split(delimiter)
      .filter(Boolean);
    return folders.map((folder) => resolve(this.directory, folder));
  }

  secret(name: string): string {
    const text = this.findSecret(name);
    if (text === undefined) {
      throw failure('missing-secret', `The secret "${name}" is not set.`, {
        hint: `Run "topoplan secrets set ${name}", or give it in the variable ${secretPrefix}${name}.`,
      });
    }
    return text;
  }

  findSecret(name: string): string | undefined {
    const text = member(this.environment, secretPrefix + name) ?? this.storedSecret(name);
    if (text !== undefined && !this.secretsRead.has(name)) {
      this.secretsRead.set(name, conceal(text));
      // A script that is given a secret in JSON tends to take it apart.
      this.redactor.learn(conceal([text, jsonIn(text) ?? null]));
    }
    return text;
  }

  emit(occurrence: Occurrence): void {
    if (occurrence.kind === 'diagnostic') this.report([occurrence.diagnostic]);
    else if (occurrence.kind !== 'log') this.#send(occurrence);
    else this.#send({ ...occurrence, line: this.redactor.redact(occurrence.line) });
  }

  /** Emits each diagnostic that has not been emitted yet, and returns them all as they were emitted. */
  report(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const reported = diagnostics.map((found) => {
      const { code, message, address, file, line, column } = found;
      const key = JSON.stringify([
        code,
        this.redactor.redact(message),
        address,
        file,
        line,
        column,
      ]);
      const known = this.#reported.get(key);
      if (known) return known;
      const diagnostic = this.redactor.redactDiagnostic(this.#withExcerpt(found));
      this.#reported.set(key, diagnostic);
      this.#send({ kind: 'diagnostic', diagnostic });
      return diagnostic;
    });
    return [...new Set(reported)];
  }

  /** Reports the warnings, and throws the errors if there are any. */
  check(diagnostics: readonly Diagnostic[]): void {
    this.report(diagnostics.filter(({ severity }) => severity === 'warning'));
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    if (errors.length > 0) throw new TopoplanError(errors);
  }

  /** Lets diagnostics quote a file. An inputs file may hold secrets, so it is never given here. */
  showLinesOf(file: string, text: string): void {
    this.#lines.set(file, text);
  }

  #withExcerpt(diagnostic: Diagnostic): Diagnostic {
    const { code, file, line } = diagnostic;
    // A finding may be about a credential that is typed on its line.
    if (code === 'denied' || code === 'finding') return diagnostic;
    const source = file === undefined ? undefined : this.#lines.get(file);
    if (file === undefined || line === undefined || source === undefined) return diagnostic;
    const lines = typeof source === 'string' ? source.split(/\r\n?|\n/) : source;
    this.#lines.set(file, lines);
    const excerpt = lines[line - 1];
    return excerpt === undefined ? diagnostic : { ...diagnostic, excerpt };
  }

  #send(occurrence: Occurrence): void {
    const event = { sequence: ++this.#sequence, ...occurrence };
    for (const listener of this.listeners) listener(event);
  }
}
