import type { Path } from './path.js';

/** A place in a file. Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/**
 * Finds where something was written, or the nearest enclosing place that can be found. Finding is
 * slow, so it is put off until there is something to report.
 */
export type Locate = (path?: Path) => Location | undefined;

export interface Diagnostic extends Partial<Location> {
  readonly severity: 'error' | 'warning';
  /** Stable, readable and kebab-case, such as `unknown-type`. */
  readonly code: string;
  readonly message: string;
  /** The next thing to try. */
  readonly hint?: string;
  /** The resource that this is about. */
  readonly address?: string;
  /** The place within that resource's properties. */
  readonly path?: Path;
  /** The text of `line`, for a code frame. */
  readonly excerpt?: string;
}

export type DiagnosticDetails = Omit<Diagnostic, 'severity' | 'code' | 'message'>;

export function error(code: string, message: string, details?: DiagnosticDetails): Diagnostic {
  return { severity: 'error', code, message, ...details };
}

export function warning(code: string, message: string, details?: DiagnosticDetails): Diagnostic {
  return { severity: 'warning', code, message, ...details };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

/** The one error that a user's mistake or an outside failure throws. Any other is our bug. */
export class TopoplanError extends Error {
  override readonly name = 'TopoplanError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], options?: { readonly cause?: unknown }) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    super(errors.map(({ message }) => message).join('\n'), options);
    this.diagnostics = diagnostics;
  }
}

/** A `TopoplanError` with one diagnostic. */
export function failure(
  code: string,
  message: string,
  { cause, ...details }: DiagnosticDetails & { readonly cause?: unknown } = {},
): TopoplanError {
  return new TopoplanError([error(code, message, details)], { cause });
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCodeOf(thrown: unknown): string | undefined {
  const hasCode = thrown instanceof Error && 'code' in thrown;
  return hasCode && typeof thrown.code === 'string' ? thrown.code : undefined;
}

/** The diagnostics that anything thrown stands for. */
export function diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
  if (thrown instanceof TopoplanError) return thrown.diagnostics;
  if (thrown instanceof Error && 'syscall' in thrown) return [error('system', thrown.message)];
  return [
    error('internal', `Internal error: ${messageOf(thrown)}`, {
      hint: 'This is a bug in topoplan. Please report it with the command that you ran.',
    }),
  ];
}
