import { TopoplanError, type Diagnostic } from '../../src/model/diagnostic.js';

/** The diagnostics with which a promise rejects. */
export async function refusal(attempt: Promise<unknown>): Promise<readonly Diagnostic[]> {
  try {
    await attempt;
  } catch (thrown) {
    if (thrown instanceof TopoplanError) return thrown.diagnostics;
    throw thrown;
  }
  throw new Error('It was not refused.');
}
