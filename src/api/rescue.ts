import { randomBytes } from 'node:crypto';
import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { commandText } from '../engine/command-text.js';
import { labelOf } from '../engine/likeness.js';
import { unrecordedOf, type Result, type Unrecorded } from '../engine/unrecorded.js';
import { writeRescueFile } from '../formats/rescue-file.js';
import { diagnosticsOf, error, messageOf, type Diagnostic } from '../model/diagnostic.js';
import { Cipher } from '../state/cipher.js';
import type { Recording } from '../state/recording.js';
import type { Command } from './command.js';
import { homeFolders, passphraseSource } from './home.js';
import type { Project } from './project.js';

export type Rescued = Unrecorded & {
  readonly deployment: string;
  /** Null in a deployment's first run, when `store` or `started` tells it from another of its name. */
  readonly lineage: string | null;
  readonly store: string;
  /** As in the run's record of history. */
  readonly started: string;
};

/** Tells a store from every other that this machine can reach. */
export function placeOfStore({ directory }: Command, { store, storeUrl }: Project): string {
  return storeUrl === undefined ? resolve(directory, store) : store;
}

/** Keeps what a run could not record, and gives the failure with the way to put that back. Never throws. */
export async function rescue(
  command: Command,
  project: Project,
  { base, entries }: Recording,
  started: string,
  thrown: unknown,
): Promise<readonly Diagnostic[]> {
  const unrecorded = unrecordedOf(base, entries.durable, entries.unrecorded);
  if (unrecorded.results.length + unrecorded.amended.length === 0) return diagnosticsOf(thrown);
  const { deployment } = project;
  const store = placeOfStore(command, project);
  const advice = await keep(command, {
    ...unrecorded,
    deployment,
    store,
    started,
    lineage: base.lineage,
  })
    .then((file) =>
      error('unrecorded', `Results that state lacks are kept, encrypted, in ${file}.`, {
        hint: `Once the store works, run: ${commandText(command, 'recover', '--restore', file)}`,
      }),
    )
    .catch((cause: unknown) => {
      const lead = `Results that state lacks could not be kept in a file: ${messageOf(cause)}`;
      return error('unrecorded', [lead, ...unrecorded.results.map(resultText)].join('\n'), {
        hint: `Copy this list. Once the store works, run: ${commandText(command, 'recover')}`,
      });
    });
  return [...diagnosticsOf(thrown), advice];
}

function resultText({ begun, after, isEnded }: Result): string {
  const fate = after ? 'exists' : 'does not exist';
  const ending = isEnded ? `ended, and it ${fate}` : 'did not end';
  return `${labelOf(after ?? begun.resource)}: its ${begun.operation} ${ending}.`;
}

/** Gives the file, in the first folder that takes it. */
async function keep(command: Command, rescued: Rescued): Promise<string> {
  const { directory, environment } = command;
  const source = passphraseSource(environment, (found) => command.report([found]));
  const text = writeRescueFile(rescued, new Cipher(source));
  const name = `topoplan-unrecorded-${rescued.deployment}-${randomBytes(4).toString('hex')}.json`;
  const folders = [directory, homeFolders(environment).data, environment['TMPDIR'] || tmpdir()];
  let refusal: unknown;
  for (const folder of folders.map((each) => resolve(each))) {
    try {
      await writeDurably(folder, name, text);
      return join(folder, name);
    } catch (thrown) {
      refusal ??= thrown;
      await rm(join(folder, name), { force: true }).catch(() => {});
    }
  }
  throw refusal;
}

async function writeDurably(folder: string, name: string, text: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, name), text, { mode: 0o600, flag: 'wx', flush: true });
  // Not every file system syncs a folder, and the file is whole either way.
  await open(folder)
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch(() => {});
}
