import type { ChildProcess } from 'node:child_process';

export type Ending =
  | { readonly kind: 'exit'; readonly code: number }
  | { readonly kind: 'signal'; readonly signal: string }
  /** For a task that is no process. `reason` follows the operation's name in a sentence. */
  | { readonly kind: 'fault'; readonly reason: string; readonly isRecoverable: boolean }
  | { readonly kind: 'timeout' }
  | { readonly kind: 'cancelled' };

/** How long a script has to act on SIGTERM, in milliseconds. */
const grace = 2000;

/** Seconds as a delay for a timer, which would fire at once if given more than it can count. */
export function delayOf(seconds: number): number {
  return Math.min(Math.max(seconds, 0) * 1000, 2 ** 31 - 1);
}

/**
 * Waits for the leader of a process group, and rejects if it could not be started. The rest of the
 * group is ended only after a timeout or a cancellation: otherwise it may hold a daemon.
 */
export async function awaitLeader(
  leader: ChildProcess,
  timeout: number | null,
  signal: AbortSignal,
): Promise<Ending> {
  const timers: NodeJS.Timeout[] = [];
  let forced: Ending | undefined;
  const force = (ending: Ending): void => {
    forced ??= ending;
    signalGroup(leader, 'SIGTERM');
    timers.push(setTimeout(() => signalGroup(leader, 'SIGKILL'), grace));
  };
  const cancel = (): void => force({ kind: 'cancelled' });

  signal.addEventListener('abort', cancel);
  if (timeout !== null && timeout > 0) {
    timers.push(setTimeout(() => force({ kind: 'timeout' }), delayOf(timeout)));
  }
  try {
    const ending = await new Promise<Ending>((resolve, reject) => {
      leader.once('error', reject);
      leader.once('exit', (code, name) =>
        resolve(code === null ? { kind: 'signal', signal: name ?? '' } : { kind: 'exit', code }),
      );
    });
    if (forced) signalGroup(leader, 'SIGKILL');
    return forced ?? ending;
  } finally {
    signal.removeEventListener('abort', cancel);
    for (const timer of timers) clearTimeout(timer);
  }
}

function signalGroup(leader: ChildProcess, name: NodeJS.Signals): void {
  try {
    if (leader.pid !== undefined) process.kill(-leader.pid, name);
  } catch {
    // The group is empty, or what is left of it belongs to another user.
  }
}
