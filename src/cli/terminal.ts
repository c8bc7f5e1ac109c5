import { failure, type Diagnostic } from '../model/diagnostic.js';
import type { Event } from '../model/event.js';
import type { OpenGauge } from '../model/gauge.js';
import { formatJson } from '../model/json.js';
import type { Value } from '../model/value.js';
import { diagnosticText } from '../report/diagnostic-text.js';
import { eventText } from '../report/event-text.js';
import { painter, printable } from '../report/style.js';
import { Progress } from './progress.js';

export interface TerminalFlags {
  readonly color?: boolean;
  readonly json?: boolean;
}

/** Data goes to stdout; progress, questions and diagnostics go to stderr. */
export class Terminal {
  /** Whether stdout takes colour. */
  readonly color: boolean;
  readonly #errorColor: boolean;
  readonly #eventsAreData: boolean;
  readonly #shown = new Set<Diagnostic>();
  readonly #progress: Progress;
  #sequence = 0;

  constructor(flags: TerminalFlags, eventsAreData = false) {
    this.color = flags.color !== false && takesColor(process.stdout);
    this.#errorColor = flags.color !== false && takesColor(process.stderr);
    this.#eventsAreData = eventsAreData;
    // Events on stdout may reach the same window by way of a pipe.
    const isLive = !eventsAreData && isInteractive(process.stderr) && !process.env['CI'];
    this.#progress = new Progress(process.stderr, isLive, painter(this.#errorColor));
  }

  readonly openGauge: OpenGauge = (title, items) => this.#progress.open(title, items);

  print(text: string): void {
    this.#progress.erase();
    process.stdout.write(text);
  }

  printJson(value: Value): void {
    this.print(`${formatJson(value)}\n`);
  }

  /** A program gets the text as it is, and a terminal gets it without control characters. */
  printBare(text: string): void {
    this.print(`${process.stdout.isTTY ? text.split('\n').map(printable).join('\n') : text}\n`);
  }

  tell(text: string): void {
    this.#progress.write(text);
  }

  readonly emit = (event: Event): void => {
    this.#sequence = event.sequence;
    if (event.kind === 'diagnostic') this.#shown.add(event.diagnostic);
    if (this.#eventsAreData) this.print(`${JSON.stringify(event)}\n`);
    if (this.#eventsAreData && event.kind !== 'diagnostic') return;
    if (this.#progress.isLive && event.kind === 'step-started') return;
    this.tell(eventText(event, painter(this.#errorColor)));
  };

  /** Shows those that no event has shown. */
  report(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics.filter((found) => !this.#shown.has(found))) {
      if (this.#eventsAreData)
        this.emit({ kind: 'diagnostic', diagnostic, sequence: this.#sequence + 1 });
      else this.tell(diagnosticText(diagnostic, painter(this.#errorColor)));
    }
  }

  get canAsk(): boolean {
    return process.stdin.isTTY && process.stderr.isTTY && !this.#eventsAreData;
  }

  /** Only a typed "yes" counts. */
  async ask(question: string, signal: AbortSignal): Promise<boolean> {
    if (!this.canAsk) {
      throw failure('not-approved', 'The plan has changes, and there is no terminal to ask at.', {
        hint: 'Pass --yes to go ahead.',
      });
    }
    const answer = await this.readLine(`\n${question} Type "yes" to go ahead: `, signal);
    return answer?.toLowerCase() === 'yes';
  }

  /** Undefined once the input has ended or the signal has fired. */
  async readLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    if (signal.aborted || process.stdin.readableEnded) return undefined;
    const { createInterface } = await import('node:readline');
    this.tell(prompt);
    const lines = createInterface({ input: process.stdin, signal });
    try {
      for await (const line of lines) return line.trim();
      return undefined;
    } finally {
      lines.close();
    }
  }
}

function takesColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : isInteractive(stream);
}

function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env['TERM'] !== 'dumb';
}
