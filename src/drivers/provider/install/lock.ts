import { readFile } from 'node:fs/promises';
import { emptyLock, formatLock, parseLock, type Lock } from '../../../formats/lock-file.js';
import { unlessAbsent } from '../../../model/absence.js';
import { replaceFile } from '../../../plugin/cache-files.js';

export async function readLock(file: string): Promise<Lock> {
  const text = await unlessAbsent(readFile(file, 'utf8'));
  return text === undefined ? emptyLock : parseLock(text, file);
}

/** Reads the file afresh, since another command may have added to it during a long download. */
export async function updateLock(file: string, added: Partial<Lock>): Promise<void> {
  const lock = await readLock(file);
  const text = formatLock({
    providers: new Map([...lock.providers, ...(added.providers ?? [])]),
    imports: new Map([...lock.imports, ...(added.imports ?? [])]),
  });
  if (text !== formatLock(lock)) await replaceFile(file, text);
}
