import { closeSync, constants, openSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../model/diagnostic.js';
import { Fifo } from './fifo.js';
import type { CtxCall } from './site.js';

type Answer = (call: CtxCall) => Promise<string | Buffer>;

/** Answers the calls of `ctxProgram`. The result stops that, and waits for the calls in hand. */
export function serveCtx(folder: string, answer: Answer): () => Promise<void> {
  const inHand = new Set<Promise<void>>();
  const requests = new Fifo(join(folder, 'requests'), (id) => {
    if (!/^\d+$/.test(id)) return;
    const file = join(folder, `call.${id}`);
    const served = respond(file, answer)
      .then((word) => wake(`${file}.reply`, word))
      // The caller has gone. If it is still there, the keeper releases it when the step ends.
      .catch(() => undefined)
      .finally(() => inHand.delete(served));
    inHand.add(served);
  });
  return async () => {
    requests.close();
    await Promise.all(inHand);
  };
}

async function respond(file: string, answer: Answer): Promise<'silent' | 'print' | 'fail'> {
  try {
    const [directory = '', ...args] = readFileSync(file, 'utf8').split('\0').slice(0, -1);
    unlinkSync(file);
    const output = await answer({ args, directory });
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
