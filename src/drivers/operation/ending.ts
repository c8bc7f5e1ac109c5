/** How one attempt at a task has ended. */
export type Ending =
  | { readonly kind: 'exit'; readonly code: number }
  | { readonly kind: 'signal'; readonly signal: string }
  /** For a task that is no process. `reason` follows the operation's name in a sentence. */
  | { readonly kind: 'fault'; readonly reason: string; readonly isRecoverable: boolean }
  | { readonly kind: 'timeout' }
  | { readonly kind: 'cancelled' };

export const success: Ending = { kind: 'exit', code: 0 };

export function isSuccess(ending: Ending): boolean {
  return ending.kind === 'exit' && ending.code === 0;
}
