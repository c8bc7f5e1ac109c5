import type { ChildProcess } from 'node:child_process';
import type { Ending } from './ending.js';

/** How long a script has to act on SIGTERM, in milliseconds. */
const grace = 2000;

/**
 * Waits for the leader of a process group, and rejects if it could not be started. The rest of the
 * group is ended only when the signal fires: otherwise it may hold a daemon.
 */
export async function awaitLeader(leader: ChildProcess, signal: AbortSignal): Promise<Ending> {
  let killing: NodeJS.Timeout | undefined;
  const cancel = (): void => {
    signalGroup(leader, 'SIGTERM');
    killing = setTimeout(() => signalGroup(leader, 'SIGKILL'), grace);
  };

  signal.addEventListener('abort', cancel);
  try {
    const ending = await new Promise<Ending>((resolve, reject) => {
      leader.once('error', reject);
      leader.once('exit', (code, name) =>
        resolve(code === null ? { kind: 'signal', signal: name ?? '' } : { kind: 'exit', code }),
      );
    });
    if (!signal.aborted) return ending;
    signalGroup(leader, 'SIGKILL');
    return { kind: 'cancelled' };
  } finally {
    signal.removeEventListener('abort', cancel);
    clearTimeout(killing);
  }
}

function signalGroup(leader: ChildProcess, name: NodeJS.Signals): void {
  try {
    if (leader.pid !== undefined) process.kill(-leader.pid, name);
  } catch {
    // The group is empty, or what is left of it belongs to another user.
  }
}
