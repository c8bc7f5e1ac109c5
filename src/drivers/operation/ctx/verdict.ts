import { pythonText } from '../../../model/python-text.js';
import type { Value } from '../../../model/value.js';
import { misuse } from './command-line.js';
import { method, type Part, type Parts } from './tree.js';

/** How a script has asked for its operation to end. */
export type Verdict =
  | { readonly kind: 'return'; readonly value: Value }
  | { readonly kind: 'abort'; readonly message: string }
  | { readonly kind: 'retry'; readonly message: string; readonly after: number | undefined };

/** The calls that decide a verdict. */
export class Verdicts {
  current: Verdict | undefined;
  #isSaid = false;

  /** A shell's calls fail afterwards, which stops a script that runs under `set -e`. */
  endings(caller: 'shell' | 'python'): Parts {
    const conclude = (verdict: Verdict, outcome: string): null => {
      this.sayOnce(verdict);
      if (caller === 'shell') throw misuse(`the operation is ${outcome}`);
      return null;
    };
    return {
      abort_operation: method(['message'], (message) => conclude(abort(message), 'aborted')),
      retry_operation: method(['message', 'retry_after'], (message, seconds) =>
        conclude(retry(message, seconds), 'to be retried'),
      ),
    };
  }

  /** `ctx operation retry`, which may be called any number of times. */
  readonly retry: Part = method(['message', 'retry_after'], (message, seconds) =>
    this.#overrule(retry(message, seconds)),
  );

  /** An exception that a Python script has not caught. */
  readonly raise: Part = method(['kind', 'message', 'retry_after'], (kind, message, seconds) =>
    this.#overrule(kind === 'retry' ? retry(message, seconds) : abort(message)),
  );

  sayOnce(verdict: Verdict): void {
    const message = 'ctx may only abort, retry or return once';
    const isRepeated = this.#isSaid;
    this.#isSaid = true;
    this.#overrule(isRepeated ? { kind: 'abort', message } : verdict);
    if (isRepeated) throw misuse(message);
  }

  /** An abort is final, and to return a value calls no retry off. */
  #overrule(verdict: Verdict): null {
    const isKept = this.current?.kind === 'abort' || (this.current && verdict.kind === 'return');
    if (!isKept) this.current = verdict;
    return null;
  }
}

function abort(message: Value): Verdict {
  return { kind: 'abort', message: textOf(message) };
}

function retry(message: Value, seconds: Value): Verdict {
  const after = seconds === null ? undefined : Number(pythonText(seconds));
  if (Number.isNaN(after)) throw misuse('retry_after must be a number of seconds');
  return { kind: 'retry', message: textOf(message), after };
}

function textOf(message: Value): string {
  return message === null ? '' : pythonText(message);
}
