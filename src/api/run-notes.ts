import type { Event } from '../model/event.js';
import type { Ending, LogLine, RecordedChange, Run } from '../model/history.js';
import type { Redactor } from '../model/redaction.js';

type Output = Pick<Run, 'errors' | 'logs' | 'cut'>;

/** In characters. A log's start says what was tried, and its end says how that went. */
const limits = { head: 64_000, tail: 192_000, line: 16_000 };
const mostErrors = 50;

/** What history keeps of a run's events. */
export class RunNotes {
  readonly steps: RecordedChange[] = [];
  readonly #errors: string[] = [];
  readonly #head: LogLine[] = [];
  /** By sequence, so that the oldest is found and dropped at no cost. */
  readonly #tail = new Map<number, LogLine>();
  #headSize = 0;
  #tailSize = 0;
  #cutLines = 0;
  #wasStopped = false;

  readonly hear = (event: Event): void => {
    if (event.kind === 'step-finished') {
      const { address, action, outcome } = event;
      this.steps.push({ address, action, outcome });
    } else if (event.kind === 'log') {
      const { sequence, address, level, line } = event;
      this.#log(sequence, { address, level, line: bounded(line) });
    } else if (event.kind === 'diagnostic' && event.diagnostic.severity === 'error') {
      const { code, address, message } = event.diagnostic;
      this.#wasStopped ||= code === 'interrupted';
      this.#errors.push(bounded(address === undefined ? message : `${address}: ${message}`));
    }
  };

  get output(): Output {
    const further = this.#errors.length - mostErrors;
    return {
      errors: [
        ...this.#errors.slice(0, mostErrors),
        ...(further > 0 ? [`(${further} more were cut)`] : []),
      ],
      logs: [...this.#head, ...this.#tail.values()],
      cut: this.#cutLines === 0 ? null : { lines: this.#cutLines, at: this.#head.length },
    };
  }

  ending(changes: readonly RecordedChange[]): Ending {
    if (this.#wasStopped) return 'stopped';
    if (this.#errors.length > 0) return 'failed';
    return changes.some(({ outcome }) => outcome === 'deferred') ? 'incomplete' : 'succeeded';
  }

  #log(sequence: number, line: LogLine): void {
    if (this.#headSize < limits.head) {
      this.#head.push(line);
      this.#headSize += sizeOf(line);
      return;
    }
    this.#tail.set(sequence, line);
    this.#tailSize += sizeOf(line);
    for (const [key, oldest] of this.#tail) {
      if (this.#tailSize <= limits.tail) break;
      this.#tail.delete(key);
      this.#tailSize -= sizeOf(oldest);
      this.#cutLines++;
    }
  }
}

/** A line may have been logged before its secret was known. */
export function redacted({ errors, logs, cut }: Output, redactor: Redactor): Output {
  return {
    errors: errors.map((message) => redactor.redact(message)),
    logs: logs.map((entry) => ({ ...entry, line: redactor.redact(entry.line) })),
    cut,
  };
}

function sizeOf({ address, line }: LogLine): number {
  return address.length + line.length;
}

/** A long text goes whole, as half of what later turns out to be a secret could not be found. */
function bounded(text: string): string {
  return text.length > limits.line ? `(${text.length} characters were cut)` : text;
}
