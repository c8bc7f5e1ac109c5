import { setTimeout as sleep } from 'node:timers/promises';
import { concealCredentials } from '../../../model/credentials.js';
import { hasErrors, TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import type { LogLevel } from '../../../model/driver.js';
import { Redactor } from '../../../model/redaction.js';
import { conceal, reveal } from '../../../model/secret.js';
import { isMap, mapChildren, type Value, type ValueMap } from '../../../model/value.js';
import { delayOf, underTimeout } from '../deadline.js';
import { success, type Ending } from '../ending.js';
import type { Job } from '../runner.js';

/** Why a call failed. The message follows the operation's name in a sentence. */
export class Fault extends Error {
  readonly isRecoverable: boolean;

  constructor(reason: string, isRecoverable = false) {
    super(reason);
    this.isRecoverable = isRecoverable;
  }
}

const longestExcerpt = 300;

/** One run of a task that talks to a server: its deadline, and the secrets that it has met. */
export class Attempt {
  readonly job: Job;
  /** Fires at a cancellation, and when the operation's time is up. */
  readonly signal: AbortSignal;
  /** The task's inputs and settings, revealed. */
  readonly inputs: ValueMap;
  readonly settings: ValueMap;
  readonly #secrets = new Redactor();
  #hasStarted = false;

  constructor(job: Job, signal: AbortSignal) {
    this.job = job;
    this.signal = signal;
    this.inputs = reveal(job.inputs).value;
    this.settings = reveal(job.settings).value;
    this.learn([job.inputs, job.settings]);
  }

  /** To be called before each thing that may have an effect. */
  start(): void {
    if (!this.#hasStarted) this.job.onStart();
    this.#hasStarted = true;
  }

  /** Takes note of the secrets in a value, and of what is named like a credential. */
  learn(value: Value): void {
    this.#secrets.learn(concealCredentials(value));
  }

  redact(text: string): string {
    return this.#secrets.redact(text);
  }

  /** The start of a server's text, on one line. Secrets go first, so that none is cut in two. */
  excerpt(text: string): string {
    const line = this.redact(text)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    return line.length > longestExcerpt ? `${line.slice(0, longestExcerpt)}...` : line;
  }

  log(line: string, level: LogLevel = 'info'): void {
    this.job.log(this.redact(line), level);
  }

  /** A value fit to be stored: its credentials, and all that repeats a secret, are concealed. */
  guarded(value: Value, name: string): Value {
    const repeats = (text: string): boolean => this.redact(text) !== text;
    const guard = (part: Value): Value => {
      const texts = isMap(part) ? Object.keys(part) : [part];
      const isEcho = texts.some((it) => typeof it === 'string' && repeats(it));
      return isEcho ? conceal(part) : mapChildren(part, guard);
    };
    const named = concealCredentials(value, name);
    this.learn(named);
    return guard(named);
  }

  /** Tries `work` up to `tries` times, for as long as it fails in a way that `mayPass`. */
  async repeat<T>(
    { tries, pause }: { readonly tries: number; readonly pause: number },
    mayPass: (fault: Fault) => boolean,
    work: () => Promise<T>,
  ): Promise<T> {
    for (let tried = 1; ; tried++) {
      try {
        return await work();
      } catch (thrown) {
        if (!(thrown instanceof Fault) || !mayPass(thrown) || tried >= tries) throw thrown;
        this.log(`${thrown.message}; trying again in ${pause} s`, 'warning');
      }
      await sleep(delayOf(pause), undefined, { signal: this.signal });
    }
  }
}

/** Runs `work`, which must give up once the attempt's signal fires, and says how it ended. */
export function attempting(job: Job, work: (attempt: Attempt) => Promise<void>): Promise<Ending> {
  return underTimeout(job.step.timeout, job.signal, async (signal) => {
    const attempt = new Attempt(job, signal);
    try {
      await work(attempt);
      return success;
    } catch (thrown) {
      if (signal.aborted) return { kind: 'cancelled' };
      if (!(thrown instanceof Fault)) throw thrown;
      const reason = attempt.redact(thrown.message);
      return { kind: 'fault', reason, isRecoverable: thrown.isRecoverable };
    }
  });
}

/** For the mistakes that show only once values are known. */
export function refuse(problems: readonly Diagnostic[]): void {
  if (hasErrors(problems))
    throw new TopoplanError(problems.map((it) => ({ ...it, path: undefined })));
}
