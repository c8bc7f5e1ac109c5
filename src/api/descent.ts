import { formatAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { sameExpression } from '../model/equality.js';
import { objectKey, type State } from '../model/state.js';
import type { Arrival } from './arrival.js';
import type { Command } from './command.js';
import { noKeys, readRecord } from './history-records.js';
import type { Project } from './project.js';
import { storeOf } from './stores.js';

/** Refuses an import that could forget what only the target knows. */
export async function requireReplaceable(
  { command, project, arrival }: { command: Command; project: Project; arrival: Arrival },
  target: State,
  isKin: boolean,
): Promise<void> {
  const refusal = (reason: string): Error =>
    failure('state-conflict', `Deployment "${project.deployment}" in ${project.store} ${reason}.`, {
      hint: 'Name another with --deployment, or pass --force to replace it. What only it knows of is then forgotten, not deleted.',
    });
  if (!isKin) {
    const isEmpty = target.resources.length + target.pending.length === 0;
    if (isEmpty) return;
    throw refusal('has resources of another lineage');
  }
  if (target.revision > arrival.state.revision) {
    throw refusal(
      `is at revision ${target.revision}, later than the export's ${arrival.state.revision}`,
    );
  }
  const theirs = arrival.history.find(({ revision }) => revision === target.revision);
  const store = await storeOf(command, project);
  const ours = theirs && (await readRecord(store, project, target.revision, noKeys));
  if (ours && ours.started !== theirs.started) {
    throw refusal(`has a revision ${target.revision} that the export does not descend from`);
  }
  // A run that had not ended may have gone on since the export was taken.
  const isAncestor = Boolean(ours?.ended) && ours?.ended === theirs?.ended;
  const lacking = isAncestor ? undefined : firstLacking(target, arrival.shut);
  if (lacking !== undefined) {
    throw refusal(`knows something of ${lacking} that the export lacks`);
  }
}

/** The address of a record or a pending operation that `exported` does not have as it is. */
function firstLacking(target: State, exported: State): string | undefined {
  const records = new Map(exported.resources.map((it) => [objectKey(it), it.object]));
  const pending = new Set(exported.pending.map(({ resource }) => objectKey(resource)));
  const lacking =
    target.resources.find((it) => !sameExpression(it.object, records.get(objectKey(it)) ?? null)) ??
    target.pending.find(({ resource }) => !pending.has(objectKey(resource)))?.resource;
  return lacking && formatAddress(lacking.address);
}
