import { diagnosticsOf, failure, type Diagnostic } from '../../../model/diagnostic.js';
import type { Applied, ApplyRequest, StepContext, Subject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import { plainAt } from '../objects/fields.js';
import { upgradeArguments } from './arguments.js';
import { stage, withHelm, type Cluster } from './cluster.js';
import { isOn } from './flags.js';
import { flagsOf, releaseNameOf } from './inputs.js';
import { forgetMembers, readMembers } from './members.js';
import { contentOf } from './memo.js';
import { observe } from './observation.js';
import { recordOf, surprises } from './outcome.js';
import { effectiveInputs } from './plan.js';
import { chosenSource } from './sameness.js';
import { readRevision, wayOut, type Revision } from './storage.js';
import { isSupplanted, supplantedWarning } from './succession.js';
import { readValues } from './values.js';
import { awaitMembers, mustHelmWait, patienceOf } from './waiting.js';

type Request = NonNullable<ApplyRequest['planned']>;

/** Installs or upgrades. It throws only when the cluster cannot tell what came of that. */
export async function applyRelease(
  cluster: Cluster,
  subject: Subject,
  request: Request,
  context: StepContext,
): Promise<Applied> {
  const { prior, object: planned } = request;
  const inputs = effectiveInputs(request);
  const release = releaseNameOf(inputs);
  const flags = flagsOf(inputs);
  const helmWaits = mustHelmWait(inputs, planned);
  const diagnostics: Diagnostic[] = [];
  let before: Revision | undefined;
  let hasRun = false;
  try {
    before = await readRevision(cluster.server, release);
    if (prior && before && isSupplanted(prior, before)) subject.warn(supplantedWarning(prior));
    const [stuck, hint] = (before && wayOut(before, release)) ?? [];
    if (stuck) throw failure('release-pending', stuck, { hint });
    const caller = { inputs, warn: subject.warn, signal: context.signal };
    const chart = await cluster.charts.get(chosenSource(inputs, prior, before), caller);
    if (!sameValue(chart.summary, plainAt(planned.value, 'chart'))) {
      throw failure('plan-broken', 'The chart is no longer the one that was planned.');
    }
    await withHelm(cluster, caller, async ({ workspace, version: { major }, run }) => {
      const staged = await stage(workspace, chart, readValues(inputs));
      if (helmWaits) context.idle();
      hasRun = true;
      await run([
        'upgrade',
        release.name,
        ...staged,
        ...upgradeArguments(inputs, before, { major, helmWaits }),
      ]);
    });
  } catch (thrown) {
    diagnostics.push(...diagnosticsOf(thrown));
    if (!hasRun) return { object: prior, diagnostics };
  }

  const after = await readRevision(cluster.server, release);
  for (const revision of [before, after])
    forgetMembers(cluster.objects, revision, release.namespace);
  if (!after) return { object: null, diagnostics };
  const isUntouched = diagnostics.length > 0 && before && contentOf(before) === contentOf(after);
  if (isUntouched && !prior) return { object: null, diagnostics };
  if (diagnostics.length === 0 && isOn(flags, 'wait') && !helmWaits) {
    await awaitMembers(cluster.server, after, release.namespace, patienceOf(inputs), context).catch(
      (thrown: unknown) => diagnostics.push(...diagnosticsOf(thrown)),
    );
  }
  const members = await readMembers(cluster.objects, after, release.namespace, true);
  if (isUntouched && prior) return { object: observe(prior, after, members), diagnostics };
  const operation = before ? 'upgrade' : 'install';
  const made = recordOf(planned, {
    revision: after,
    members,
    operation,
    isDone: diagnostics.length === 0,
  });
  // Someone may have installed it since the plan.
  const isAnothers = before && (!prior || isSupplanted(prior, before));
  const value = isAnothers ? { ...made.value, preexisting: true } : made.value;
  const object = observe({ ...made, value }, after, members);
  if (diagnostics.length === 0) diagnostics.push(...surprises(planned, object));
  return { object, diagnostics };
}
