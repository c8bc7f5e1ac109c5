import { failure } from '../../../model/diagnostic.js';
import type { PlanRequest, ResourceObject, Subject } from '../../../model/driver.js';
import { isKnown } from '../../../model/secret.js';
import { unknown, type ValueMap } from '../../../model/value.js';
import type { Cluster } from './cluster.js';
import type { DryRuns } from './dry-runs.js';
import { textAt } from './fields.js';
import { findTarget, mustWait } from './inputs.js';
import { isTerminating } from './live-objects.js';
import { describeName, type ObjectName } from './object-name.js';
import { defaultManager, hasManager, liveValue, localValue, recordOf } from './record.js';

export function previewCreation(inputs: ValueMap): ResourceObject {
  const notes = { manager: defaultManager, drifted: [], isAwaited: false };
  return recordOf(inputs, localValue(inputs, unknown), notes);
}

export async function planCreation(
  cluster: Cluster,
  dryRuns: DryRuns,
  subject: Subject,
  { inputs, isVacated }: PlanRequest,
): Promise<ResourceObject> {
  const name = findTarget(inputs);
  if (!name) return previewCreation(inputs);
  const policy = isKnown(inputs['if_exists'] ?? null)
    ? (textAt(inputs, 'if_exists') ?? 'apply')
    : '';
  const served = await cluster.objects.servedKind(name);
  const live = await findOccupant(cluster, name, policy);
  const isBlocked = live !== null && isTerminating(live);
  const notes = { manager: defaultManager, drifted: [], isAwaited: mustWait(inputs), isBlocked };

  if (!live || isBlocked || isVacated) {
    if (isKnown(inputs)) {
      await (live ? dryRuns.checkSuccessor(inputs) : dryRuns.checkCreation(subject, inputs));
    }
    return recordOf(inputs, localValue(inputs, false, served?.isNamespaced), notes);
  }

  if (policy === 'refuse') {
    throw failure('already-exists', `${describeName(name)} exists already.`, {
      path: ['manifest', 'metadata', 'name'],
      hint: 'Import it, or give this object another name.',
    });
  }
  const uid = textAt(live, 'metadata', 'uid') ?? null;
  const value = { ...localValue(inputs, true, served?.isNamespaced), uid };
  const manager = hasManager(live, defaultManager) ? cluster.ownManager : defaultManager;
  if (policy === 'apply') {
    if (isKnown(inputs)) await dryRuns.ask(subject, { inputs, prior: null, ignored: [], manager });
    return recordOf(inputs, value, { ...notes, manager });
  }
  const manifest = isKnown(inputs) ? liveValue(inputs, live, true, manager).manifest : unknown;
  return recordOf(inputs, { ...value, manifest }, { ...notes, manager });
}

/** Only an absence is taken from what was read before, and only if to be wrong does no harm. */
async function findOccupant(
  { objects }: Cluster,
  name: ObjectName,
  policy: string,
): Promise<ValueMap | null> {
  if (policy === 'apply' && !(await objects.named(name))) return null;
  return objects.named(name, true);
}
