import type { Diagnostic } from '../model/diagnostic.js';

export const exitCodes = { success: 0, error: 1, changes: 2, denied: 5, deferred: 7 } as const;

const byDiagnostic = new Map([
  ['locked', 3],
  ['needs-recovery', 4],
  ['denied', exitCodes.denied],
  ['stale-plan', 6],
]);

export function exitCodeOf(diagnostics: readonly Diagnostic[]): number {
  return diagnostics.flatMap(({ code }) => byDiagnostic.get(code) ?? [])[0] ?? exitCodes.error;
}
