import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { failure, messageOf } from '../../../model/diagnostic.js';
import type { Ending } from '../ending.js';
import { Lines } from '../../../plugin/lines.js';
import { awaitLeader } from '../process-group.js';
import type { Variables } from '../site.js';

interface ProgramOptions {
  readonly cwd: string;
  readonly env: Variables;
  /** Ends the process group. */
  readonly signal: AbortSignal;
  onLine(line: string, stream: 'stdout' | 'stderr'): void;
}

/** How long output may go on after the program has ended, in milliseconds. A daemon's never ends. */
const afterglow = 2000;

/** Runs one of Ansible's programs in a process group of its own, with no terminal to prompt on. */
export async function runProgram(
  program: string,
  words: readonly string[],
  options: ProgramOptions,
): Promise<Ending> {
  const { cwd, env, signal } = options;
  if (signal.aborted) return { kind: 'cancelled' };
  const child = spawn(program, words, {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = once(child, 'close').catch(() => undefined);
  const outputs = (['stdout', 'stderr'] as const).map((stream) => {
    const lines = new Lines((line) => options.onLine(line, stream));
    child[stream].on('data', (bytes: Buffer) => lines.write(bytes));
    return lines;
  });
  try {
    const ending = await awaitLeader(child, signal);
    await Promise.race([closed, sleep(afterglow, undefined, { ref: false })]);
    return ending;
  } catch (cause) {
    throw failure('ansible-not-started', `${program} could not start: ${messageOf(cause)}.`, {
      cause,
    });
  } finally {
    child.stdout.destroy();
    child.stderr.destroy();
    for (const lines of outputs) lines.end();
  }
}
