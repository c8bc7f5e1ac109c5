import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { restoration, type Restored } from '../engine/restoration.js';
import { readRescueFile } from '../formats/rescue-file.js';
import { diagnosticsOf, failure, messageOf, warning } from '../model/diagnostic.js';
import type { State } from '../model/state.js';
import { Cipher } from '../state/cipher.js';
import { appendSound } from '../state/surgery.js';
import type { Command } from './command.js';
import type { Locked } from './deployment.js';
import { noKeys, readRecord } from './history-records.js';
import { importPassphrase, passphraseSource, type Environment } from './home.js';
import type { Project } from './project.js';
import { placeOfStore, type Rescued } from './rescue.js';
import { storeOf } from './stores.js';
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
  if (!(await isOf(command, project, locked.state, rescued))) {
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
    const source = importPassphrase(variables) ?? passphraseSource(variables, () => {});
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

async function isOf(
  command: Command,
  project: Project,
  state: State,
  rescued: Rescued,
): Promise<boolean> {
  if (rescued.deployment !== project.deployment) return false;
  if (rescued.lineage !== null) return rescued.lineage === state.lineage;
  if (rescued.store === placeOfStore(command, project)) return true;
  const first = await readRecord(await storeOf(command, project), project, 1, noKeys);
  return first?.started === rescued.started;
}
