import { TopoplanError, warning, type Diagnostic } from '../../../model/diagnostic.js';
import type { ApplyRequest, ResourceObject } from '../../../model/driver.js';
import { brokenPromises, sameValue } from '../../../model/equality.js';
import type { ValueMap } from '../../../model/value.js';
import { awaitGone } from './deletion.js';
import { ignoredFields } from './ignored-fields.js';
import { knownManifest, mustWait, timeoutOf } from './inputs.js';
import { isTerminating } from './live-objects.js';
import { describeName } from './object-name.js';
import { attempts } from './polling.js';
import { awaitReady } from './readiness.js';
import { isLeftAlone, isPreexisting, liveValue, notesOf, recordOf, type Notes } from './record.js';
import { changedMeanwhile } from './refusal.js';
import { serverApply, type Application, type Outcome } from './server-apply.js';
import type { Step } from './step.js';

/** In seconds: how long a definition, a namespace's account or a webhook gets to come into effect. */
const patience = 10;

interface Written {
  readonly live: ValueMap;
  readonly preexisting: boolean;
  readonly drifted: Notes['drifted'];
}

/** Creates or updates the object, and waits for it if asked to. Warnings are added to `warnings`. */
export async function writeObject(
  step: Step,
  prior: ResourceObject | null,
  planned: NonNullable<ApplyRequest['planned']>,
  warnings: Diagnostic[],
): Promise<void> {
  const { cluster, name, context } = step;
  const { inputs } = planned.object;
  const { manager } = notesOf(planned.object);
  const { live, preexisting, drifted } = isLeftAlone(planned.object)
    ? await leave(step)
    : await write(step, prior, planned, warnings);
  const record = (state: ValueMap, isAwaited: boolean): ResourceObject =>
    recordOf(inputs, liveValue(inputs, state, preexisting, manager), {
      manager,
      drifted,
      isAwaited,
    });

  const written = record(live, mustWait(inputs));
  step.object = written;
  if (!mustWait(inputs)) return;
  await context.checkpoint(written);
  const ready = await awaitReady(cluster.server, live, name.namespace, timeoutOf(inputs), context);
  // A change made during the wait is left for the next read to find, by the version that it has.
  const after = record(ready, false);
  const isAsWritten = sameValue(after.value['manifest'] ?? null, written.value['manifest'] ?? null);
  step.object = isAsWritten ? after : { ...written, memo: after.memo };
}

async function leave({ cluster, name }: Step): Promise<Written> {
  const live = await cluster.objects.named(name, true);
  if (!live) throw new TopoplanError([changedMeanwhile(name)]);
  return { live, preexisting: true, drifted: [] };
}

async function write(
  step: Step,
  prior: ResourceObject | null,
  planned: NonNullable<ApplyRequest['planned']>,
  warnings: Diagnostic[],
): Promise<Written> {
  const { inputs } = planned.object;
  const { manager, isBlocked } = notesOf(planned.object);
  const ignored = ignoredFields(inputs, planned.ignoreChanges);
  const application = { inputs, prior, ignored, manager, write: step.write.bind(step) };

  if (isBlocked) await awaitGone(step, timeoutOf(inputs), isTerminating);
  let outcome = await applyPatiently(step, application);
  if (!prior && outcome.kind === 'accepted' && isTerminating(outcome.live)) {
    await awaitGone(step, timeoutOf(inputs), isTerminating);
    outcome = await applyPatiently(step, application);
  }
  if (outcome.kind === 'uncertain') step.doubt();
  if (outcome.kind !== 'accepted') throw new TopoplanError(outcome.diagnostics);

  const { live, response, sent } = outcome;
  warnings.push(...outcome.diagnostics);
  const wasThere = response.status !== 201;
  const hasAppeared = !prior && wasThere && !response.wasRepeated && !isPreexisting(planned.object);
  if (hasAppeared) {
    const message = `${describeName(step.name)} existed already, so it will not be deleted.`;
    warnings.push(warning('already-exists', message));
  }
  const kept = ignored.length > 0 ? brokenPromises(knownManifest(inputs), sent) : [];
  return {
    live,
    preexisting: hasAppeared || (wasThere && isPreexisting(planned.object)),
    drifted: kept.filter((path) => path.join('.') !== 'metadata.namespace'),
  };
}

async function applyPatiently(step: Step, application: Application): Promise<Outcome> {
  let outcome = await serverApply(step.cluster, application);
  if (outcome.kind !== 'premature') return outcome;
  const seconds = Math.min(patience, timeoutOf(application.inputs));
  for await (const _ of attempts(seconds, step.context.idle())) {
    outcome = await serverApply(step.cluster, application);
    if (outcome.kind !== 'premature') break;
  }
  return outcome;
}
