import { failure } from '../model/diagnostic.js';
import type { StoredText } from '../model/store.js';
import type { Replayed } from '../state/replay.js';
import type { Command } from './command.js';
import { noKeys, readRecord } from './history-records.js';
import type { Project } from './project.js';
import { storeOf } from './stores.js';

/** A deployment's bytes. One that has lost its snapshot is refused, as it would pass for a new one. */
export async function readStored(command: Command, project: Project): Promise<StoredText> {
  const store = await storeOf(command, project);
  const stored = await store.read(project.deployment);
  if (stored.snapshot !== undefined) return stored;
  const last = (await store.records(project.deployment)).at(-1);
  if (last === undefined) return stored;
  if (last === 1 && !(await readRecord(store, project, last, noKeys))?.ended) return stored;
  // A first run may have ended meanwhile.
  const again = await store.read(project.deployment);
  if (again.snapshot !== undefined) return again;
  const message = `"${project.deployment}" in ${project.store} has history up to revision ${last}, but its snapshot is missing.`;
  throw failure('damaged-state', message, {
    hint: 'Restore the store from a backup, or an export with "topoplan state import FILE".',
  });
}

/** A plan on another project's state would delete all of it. A store in the project's folder is its own. */
export function requireOwnState(project: Project, { owner, state }: Replayed): void {
  const isInside = project.storeUrl === undefined && project.store.split('/')[0] !== '..';
  if (isInside || owner === undefined || owner === project.name) return;
  if (state.resources.length + state.pending.length === 0) return;
  const message = `"${project.deployment}" in ${project.store} belongs to the project "${owner}", and this is "${project.name}".`;
  throw failure('other-project', message, {
    hint: `Give each project its own folder, schema or prefix. If this is that project, write "name: ${owner}" in topoplan.yaml.`,
  });
}
