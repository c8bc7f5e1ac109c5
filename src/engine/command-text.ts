import type { Run } from './run.js';

/** A command about this run's deployment, to be pasted into a POSIX shell. */
export function commandText({ scopeFlags = [] }: Run, ...words: readonly string[]): string {
  return ['topoplan', ...words, ...scopeFlags].map(quote).join(' ');
}

function quote(word: string): string {
  return /^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
