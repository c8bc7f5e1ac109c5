import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { readerDir } from './programs.js';

/** What a program of `readerDir` makes of a text. It throws if the program objects. */
export function readWith(program: string, words: readonly string[], input = ''): string {
  const env = { PATH: `${readerDir}:${process.env['PATH']}` };
  return execFileSync(join(readerDir, program), words, { input, env, encoding: 'utf8' });
}
