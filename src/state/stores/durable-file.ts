import { randomUUID } from 'node:crypto';
import { link, mkdir, open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { unlessAbsent } from '../../model/absence.js';
import { systemCodeOf } from '../../model/diagnostic.js';

/** Writes a file whole and durably, unless it exists. Tells whether it did. */
export async function createFile(path: string, text: string): Promise<boolean> {
  try {
    // Unlike a rename, a link fails when the name is taken.
    await publish(path, text, link);
    return true;
  } catch (thrown) {
    if (systemCodeOf(thrown) === 'EEXIST') return false;
    throw thrown;
  }
}

export function replaceFile(path: string, text: string): Promise<void> {
  return publish(path, text, rename);
}

async function publish(
  path: string,
  text: string,
  name: (from: string, to: string) => Promise<void>,
): Promise<void> {
  const temporary = join(dirname(path), `.${randomUUID()}${extname(path)}.tmp`);
  try {
    const file = await open(temporary, 'wx');
    try {
      await file.writeFile(text);
      await file.sync();
    } finally {
      await file.close();
    }
    await name(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
  await syncFolder(dirname(path));
}

/** Removes what killed writers left of files with this ending. A write that is under way then fails. */
export async function removeDrafts(folder: string, ending: string): Promise<void> {
  for (const name of (await unlessAbsent(readdir(folder))) ?? []) {
    if (name.endsWith(`${ending}.tmp`)) await rm(join(folder, name), { force: true });
  }
}

/** A new name is durable only once the folder that holds it is synced. */
export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}

export async function createFolder(path: string): Promise<void> {
  const first = await mkdir(path, { recursive: true });
  if (first === undefined) return;
  for (let made = path; made.length >= first.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

export function readIfPresent(path: string): Promise<string | undefined> {
  return unlessAbsent(readFile(path, 'utf8'));
}

/** The numbers that name a folder's files with this ending, from the lowest. */
export async function numberedFiles(folder: string, ending: string): Promise<number[]> {
  const names = (await unlessAbsent(readdir(folder))) ?? [];
  return names
    .filter((name) => name.endsWith(ending) && /^\d+$/.test(name.slice(0, -ending.length)))
    .map((name) => Number.parseInt(name, 10))
    .toSorted((a, b) => a - b);
}

export function numberedPath(folder: string, number: number, ending: string): string {
  return join(folder, String(number).padStart(8, '0') + ending);
}
