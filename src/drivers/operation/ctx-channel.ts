import { closeSync, constants, openSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../model/diagnostic.js';
import { Fifo } from './fifo.js';

export interface CtxCall {
  readonly args: readonly string[];
  /** The caller's working folder. */
  readonly directory: string;
}

/** Gives what `ctx` prints. Throwing makes it print the message as an error, and fail. */
export type Answer = (call: CtxCall) => string | Buffer;

/** Answers the calls of `ctxProgram`, one at a time, until the result is closed. */
export function serveCtx(folder: string, answer: Answer): Fifo {
  return new Fifo(join(folder, 'requests'), (id) => {
    if (!/^\d+$/.test(id)) return;
    const file = join(folder, `call.${id}`);
    try {
      wake(`${file}.reply`, respond(file, answer));
    } catch {
      // The caller has gone. If it is still there, the keeper releases it when the step ends.
    }
  });
}

function respond(file: string, answer: Answer): 'silent' | 'print' | 'fail' {
  try {
    const [directory = '', ...args] = readFileSync(file, 'utf8').split('\0').slice(0, -1);
    unlinkSync(file);
    const output = answer({ args, directory });
    if (output.length === 0) return 'silent';
    writeFileSync(file, output);
    return 'print';
  } catch (thrown) {
    try {
      writeFileSync(file, `ctx: ${messageOf(thrown)}\n`);
    } catch {
      // With the disk full there is no message, but the call must still fail.
    }
    return 'fail';
  }
}

function wake(pipe: string, word: string): void {
  const descriptor = openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
  try {
    unlinkSync(pipe);
    writeFileSync(descriptor, `${word}\n`);
  } finally {
    closeSync(descriptor);
  }
}
