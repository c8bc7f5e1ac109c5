import { open, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  isSavedPlan,
  readSavedPlan,
  writeSavedPlan,
  type SavedPlan,
} from '../formats/saved-plan.js';
import { failure } from '../model/diagnostic.js';
import { Cipher } from '../state/cipher.js';
import type { Command } from './command.js';
import { decodeText, kindOf, readLargeFile } from './text-file.js';

export async function savePlan(command: Command, file: string, saved: SavedPlan): Promise<void> {
  const path = resolve(command.directory, file);
  const isOccupied = (await kindOf(path)) === 'file' && (await stat(path)).size > 0;
  if (isOccupied && !(await holdsPlan(command, file))) {
    throw failure('file-exists', `${file} exists and is no saved plan, so it is left as it is.`);
  }
  const text = writeSavedPlan(saved, new Cipher(command.passphrase));
  await writeFile(path, text);
}

export async function holdsPlan({ directory }: Command, name: string): Promise<boolean> {
  if ((await kindOf(resolve(directory, name))) !== 'file') return false;
  const file = await open(resolve(directory, name));
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(64));
    return isSavedPlan(buffer.toString('utf8', 0, bytesRead));
  } finally {
    await file.close();
  }
}

export async function openPlan(command: Command, file: string): Promise<SavedPlan> {
  const text = decodeText(await readLargeFile(command.directory, file), file);
  const saved = readSavedPlan(text, file, (salt) => new Cipher(command.passphrase, salt));
  command.redactor.learn([
    saved.plan,
    saved.configuration,
    saved.basis.secrets,
    saved.basis.answers ?? null,
  ]);
  return saved;
}
