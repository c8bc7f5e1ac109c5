import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import { isSameIntent, restoration, type Restored } from '../engine/restoration.js';
import { readRescueFile } from '../formats/rescue-file.js';
import { diagnosticsOf, failure, messageOf, warning } from '../model/diagnostic.js';
import { objectKey, type State } from '../model/state.js';
import { Cipher } from '../state/cipher.js';
import { appendSound } from '../state/surgery.js';
import type { Command } from './command.js';
import type { Locked } from './deployment.js';
import { passphraseSource, type Environment } from './home.js';
import type { Project } from './project.js';
import { placeOfStore, type Rescued } from './rescue.js';
import { decodeText, readBytes } from './text-file.js';

/** Records the results that a failed run kept in a file, and then removes the file. */
export async function restore(
  command: Command,
  project: Project,
  locked: Locked,
  file: string,
): Promise<Restored[]> {
  const path = resolve(command.directory, file);
  const bytes = await readBytes(path, file, Infinity);
  if (!bytes) {
    throw failure('missing-file', `There is no file ${path}.`, {
      hint: 'A file is removed once it has been restored.',
    });
  }
  const rescued = openRescued(command.environment, decodeText(bytes, file), file);
  command.redactor.learn(rescued);
  if (rescued.deployment !== project.deployment || !isOf(command, project, locked.state, rescued)) {
    const owner = `the deployment "${rescued.deployment}" in ${rescued.store}`;
    throw failure('other-deployment', `${file} is not of this deployment, but of ${owner}.`, {
      hint: 'Give the -C, -d and --state of the run that wrote it.',
    });
  }
  const { result } = await locked.record(async (journal) => {
    const { entry, restored } = restoration(journal.ledger.toState(), rescued);
    if (entry) await appendSound(journal, [entry]);
    return restored;
  });
  await rm(path, { force: true }).catch((thrown: unknown) => {
    const message = `${file} is restored, but could not be removed: ${messageOf(thrown)}`;
    command.report([warning('file-left', message)]);
  });
  return result;
}

/** A run that had no passphrase used the generated key, though its store may need one by now. */
function openRescued(environment: Environment, text: string, file: string): Rescued {
  const openWith = (variables: Environment): Rescued => {
    const source = passphraseSource(variables, () => {});
    return readRescueFile(text, file, (salt) => new Cipher(source, salt)) as Rescued;
  };
  try {
    return openWith(environment);
  } catch (thrown) {
    if (diagnosticsOf(thrown)[0]?.code !== 'wrong-passphrase') throw thrown;
    try {
      return openWith({ ...environment, TOPOPLAN_PASSPHRASE: '' });
    } catch {
      throw thrown;
    }
  }
}

function isOf(command: Command, project: Project, state: State, rescued: Rescued): boolean {
  if (rescued.lineage !== null) return rescued.lineage === state.lineage;
  if (rescued.store === placeOfStore(command, project)) return true;
  // A project's folder may have been moved with its store, so that the old place is no more.
  const pending = new Map(state.pending.map((each) => [objectKey(each.resource), each]));
  return (
    isAbsolute(rescued.store) &&
    !existsSync(rescued.store) &&
    rescued.results.some(({ begun }) => isSameIntent(pending.get(objectKey(begun.resource)), begun))
  );
}
