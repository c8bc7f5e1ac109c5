import { isTruthy } from '../../model/python-text.js';
import type { ScriptStep } from '../../model/script-program.js';
import { reveal } from '../../model/secret.js';
import type { Verdict } from './ctx/verdict.js';
import type { Ending } from './ending.js';

/** Why one run of a script did not succeed. */
export interface Setback {
  readonly code: string;
  /** Follows the operation's name in a sentence. */
  readonly reason: string;
  /** The seconds to wait before another attempt, or absent if there must be none. */
  readonly retryAfter?: number;
  /** Where it is not the step's. */
  readonly maxRetries?: number;
}

export const cancellation: Setback = { code: 'operation-cancelled', reason: 'was cancelled' };

/** What a script asked for through `ctx` counts for more than its exit code, as in Cloudify. */
export function setbackOf(
  step: ScriptStep,
  ending: Ending,
  verdict: Verdict | undefined,
): Setback | undefined {
  const retryAfter = step.retryInterval;
  const saying = (message: string): string => (message === '' ? '' : ` (${message})`);
  if (ending.kind === 'cancelled') return cancellation;
  if (verdict?.kind === 'abort') {
    return { code: 'operation-aborted', reason: `was aborted${saying(verdict.message)}` };
  }
  if (ending.kind === 'timeout') {
    const setback = { code: 'operation-timeout', reason: `timed out after ${step.timeout} s` };
    return step.timeoutRecoverable ? { ...setback, retryAfter } : setback;
  }
  const code = 'operation-failed';
  if (verdict?.kind === 'retry') {
    const reason = `asked to be retried${saying(verdict.message)}`;
    const { maxRetries, retryInterval } = step.onRequest ?? step;
    return { code, reason, retryAfter: verdict.after ?? retryInterval, maxRetries };
  }
  if (ending.kind === 'fault') {
    return { code, reason: ending.reason, ...(ending.isRecoverable && { retryAfter }) };
  }
  if (ending.kind === 'signal')
    return { code, reason: `was ended by ${ending.signal}`, retryAfter };
  if (ending.code !== 0)
    return { code, reason: `failed with exit code ${ending.code}`, retryAfter };
  const result = verdict?.kind === 'return' ? reveal(verdict.value).value : null;
  if (step.key !== 'host.get_state' || isTruthy(result)) return undefined;
  const { maxRetries, retryInterval } = step.onRequest ?? step;
  return { code, reason: 'has not returned true', retryAfter: retryInterval, maxRetries };
}
