import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { diagnosticsOf, failure, messageOf, warning } from '../model/diagnostic.js';
import { emptyState, type State } from '../model/state.js';
import type { Lease, StoredText } from '../model/store.js';
import { Cipher } from '../state/cipher.js';
import { commit } from '../state/recording.js';
import { replay } from '../state/replay.js';
import { openArrival, type Arrival } from './arrival.js';
import { Chronicle } from './chronicle.js';
import { withCommand, type Command } from './command.js';
import { authorOf } from './deployment.js';
import { requireReplaceable } from './descent.js';
import { writeRecord } from './history-records.js';
import { withLease } from './lease.js';
import type { CommonOptions, LockOptions } from './options.js';
import { loadProject, type Project } from './project.js';
import { admitKey, openStoreKey } from './store-key.js';
import { readSecrets } from './stored-secrets.js';
import { storeOf } from './stores.js';
import { decodeText, readLargeFile } from './text-file.js';

export interface StateImportOptions extends CommonOptions, LockOptions {
  /** The file that holds an export, or the export itself. */
  readonly from: { readonly file: string } | { readonly text: string };
  /** Replace a state that is damaged, later, or another deployment's. It is kept in a file. */
  readonly force?: boolean;
}

export type StateImportResult = {
  readonly revision: number;
  readonly resources: number;
  readonly pending: number;
  /** How many records of history came with it. */
  readonly history: number;
  /** The names of the `get_secret` values that it needs, which an export does not hold. */
  readonly secrets: readonly string[];
};

interface Importing {
  readonly command: Command;
  readonly project: Project;
  readonly lease: Lease;
  readonly arrival: Arrival;
}

const purpose = 'state import';

/** Stores what `stateExport` gave as a new revision. */
export function stateImport(options: StateImportOptions): Promise<StateImportResult> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { from, force = false } = options;
    const name = 'file' in from ? from.file : 'The input';
    const text =
      'file' in from
        ? decodeText(await readLargeFile(command.directory, name), name)
        : from.text.replace(/^\uFEFF/, '');
    const arrival = openArrival(command, project, text, name);
    const { revision, resources, pending } = await withLease(
      command,
      project,
      { ...options, purpose },
      (lease) => replaceState({ command, project, lease, arrival }, force),
    );
    return {
      revision,
      resources: resources.length,
      pending: pending.length,
      history: arrival.history.length,
      secrets: arrival.secretNames,
    };
  });
}

async function replaceState(importing: Importing, force: boolean): Promise<State> {
  const { command, project, lease, arrival } = importing;
  const { state, history } = arrival;
  const stored = await lease.load();
  const target = readTarget(command, stored, force);
  const latest = stored.revision + (stored.entries.length > 0 ? 1 : 0);
  const isKin = state.lineage !== null && target?.lineage === state.lineage;
  if (!force && target) await requireReplaceable(importing, { ...target, revision: latest }, isKin);
  const cipher = await keyFor(command, project, arrival.salt);
  if (force) await keepReplaced(command, project, stored);

  // Records go first, so that an import that fails can be run again as it was.
  const carried = new Set(history.map(({ revision }) => revision));
  const found = await (await storeOf(command, project)).records(project.deployment);
  for (const record of history) await writeRecord(lease, record, cipher);
  const foreign = target && !isKin ? found.filter((revision) => !carried.has(revision)) : [];
  if (foreign.length > 0) await lease.removeRecords(foreign);

  const previous = carried.has(state.revision) || isKin ? state.revision : null;
  const chronicle = new Chronicle({ ...importing, cipher, purpose, saved: undefined, previous });
  const base = { ...state, revision: Math.max(state.revision, latest) };
  await chronicle.open(base.revision + 1);
  const after = await commit(lease, authorOf(project), cipher, base, stored.revision);
  await chronicle.close(target ?? emptyState, { ...arrival.shut, revision: after.revision });
  return after;
}

/** The store's key, which need not be the one that sealed the export. */
async function keyFor(
  command: Command,
  project: Project,
  salt: string | undefined,
): Promise<Cipher> {
  if (salt === undefined) return new Cipher(command.passphrase);
  const fresh = command.environment['TOPOPLAN_IMPORT_PASSPHRASE'] ? undefined : salt;
  const cipher = await openStoreKey(
    command,
    project,
    (await readSecrets(command, project)).salt,
    fresh,
  );
  await admitKey(command, project, cipher.salt ?? salt);
  return cipher;
}

/** Undefined for a damaged state, which only `force` replaces. */
function readTarget(command: Command, stored: StoredText, force: boolean): State | undefined {
  try {
    return replay(stored, command.passphrase, true).state;
  } catch (thrown) {
    if (diagnosticsOf(thrown)[0]?.code !== 'damaged-state') throw thrown;
    if (force) return undefined;
    throw failure('damaged-state', messageOf(thrown), {
      hint: 'Pass --force to replace it. The damaged text is first kept in a file.',
    });
  }
}

async function keepReplaced(
  command: Command,
  { deployment }: Project,
  { revision, snapshot, entries }: StoredText,
): Promise<void> {
  const stem = `replaced-${deployment}-${revision}-${new Date().toISOString().replace(/\D/g, '')}`;
  const texts = { json: snapshot ?? '', journal: entries.map((entry) => `${entry}\n`).join('') };
  for (const [ending, text] of Object.entries(texts).filter(([, it]) => it !== '')) {
    const file = `${stem}.${ending}`;
    await writeFile(join(command.directory, file), text, { flag: 'wx', mode: 0o600, flush: true });
    command.report([warning('state-replaced', `What the store held is kept in ${file}.`)]);
  }
}
