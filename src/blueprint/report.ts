import { TopoplanError, type Diagnostic, type Locate } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { limits } from '../model/limits.js';

/** A function is called only if the hint is wanted, since a suggestion compares many names. */
export type Hint = string | (() => string | undefined);

const mostSuggestions = 100;

/** Collects the diagnostics of one parse or bind, each of them once. */
export class Report {
  readonly #found = new Map<string, Diagnostic>();
  readonly #counts = { error: 0, warning: 0 };
  readonly #muted = new Set<string>();

  get hasErrors(): boolean {
    return this.#counts.error > 0;
  }

  /** By file, in the order in which files were first reported, and then by position. */
  get diagnostics(): Diagnostic[] {
    const all = [...this.#found.values()];
    const files = [...new Set(all.map(({ file }) => file))];
    return all.toSorted(
      (a, b) =>
        files.indexOf(a.file) - files.indexOf(b.file) ||
        (a.line ?? 0) - (b.line ?? 0) ||
        (a.column ?? 0) - (b.column ?? 0) ||
        compareText(a.severity, b.severity),
    );
  }

  error(code: string, message: string, locate: Locate | undefined, hint?: Hint): void {
    if (this.#muted.has(code) || this.#counts.error > limits.diagnostics) return;
    const text = typeof hint === 'function' ? this.#suggestion(hint) : hint;
    this.add([{ severity: 'error', code, message, ...locate?.(), hint: text }]);
  }

  warning(code: string, message: string, locate: Locate | undefined, hint?: string): void {
    this.add([{ severity: 'warning', code, message, ...locate?.(), hint }]);
  }

  add(diagnostics: readonly Diagnostic[]): void {
    for (const { hint, ...diagnostic } of diagnostics) {
      const { severity, code, message, file, line, column } = diagnostic;
      const key = JSON.stringify([code, message, file, line, column]);
      if (this.#found.has(key) || this.#counts[severity] > limits.diagnostics) continue;
      const last = `There are more ${severity}s than these ${limits.diagnostics}.`;
      this.#found.set(
        key,
        ++this.#counts[severity] > limits.diagnostics
          ? { severity, code: 'too-many-diagnostics', message: last, file, line, column }
          : { ...diagnostic, ...(hint === undefined ? {} : { hint }) },
      );
    }
  }

  /** Records a `TopoplanError`, at `locate` unless it has a place of its own. Rethrows any other. */
  addThrown(thrown: unknown, locate?: Locate): void {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    this.add(
      thrown.diagnostics.map((found) =>
        found.line === undefined ? { ...found, ...locate?.() } : found,
      ),
    );
  }

  /** Drops later errors that would only repeat one which has been reported. */
  mute(...codes: string[]): void {
    if (this.hasErrors) for (const code of codes) this.#muted.add(code);
  }

  #suggestion(find: () => string | undefined): string | undefined {
    return this.#counts.error < mostSuggestions ? find() : undefined;
  }
}
