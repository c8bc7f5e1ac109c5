import { failure, warning } from '../../../model/diagnostic.js';
import type { Planned, PlanRequest, Subject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import { keepPrior } from '../../../model/ignored-changes.js';
import { valueAt, type Path } from '../../../model/path.js';
import { isKnown } from '../../../model/secret.js';
import { unknown, Unknown, type ValueMap } from '../../../model/value.js';
import { plainAt, textAt } from '../objects/fields.js';
import type { Cluster } from './cluster.js';
import { isImported, isLocal, releaseNameOf } from './inputs.js';
import { readMemo, schemaVersion, writeMemo } from './memo.js';
import { objectsAfter } from './planned-objects.js';
import { render, type Rendering } from './render.js';
import { chosenSource, hasSameChart, isCurrent } from './sameness.js';
import { readRevision, wayOut } from './storage.js';
import { storedInputs, uncovered, unrenderedInputs } from './stored-inputs.js';
import { readValues } from './values.js';

/** Even the values are left out, since only a rendering tells which of them a Secret holds. */
export function previewRelease(inputs: ValueMap): ValueMap {
  const [name = unknown, namespace = unknown] = [inputs['name'], inputs['namespace']];
  const map = new Unknown('map');
  return {
    name,
    namespace,
    chart: map,
    values: map,
    objects: map,
    preexisting: unknown,
    status: map,
    live: map,
  };
}

/** The inputs that count, once ignored changes are taken out. */
export function effectiveInputs({ inputs, prior, ignoreChanges }: PlanRequest): ValueMap {
  if (!prior || isImported(prior.inputs)) return inputs;
  const isStored = ([key]: Path) =>
    key !== undefined && !(key === 'chart_files' && isLocal(prior.inputs));
  return keepPrior(inputs, uncovered(prior.inputs), ignoreChanges.filter(isStored));
}

export async function planRelease(
  cluster: Cluster,
  subject: Subject,
  request: PlanRequest,
): Promise<Planned> {
  const { prior, isVacated = false } = request;
  if (prior && request.ignoreChanges.some((path) => path.length === 0)) {
    return { object: prior, replacePaths: [] };
  }
  const inputs = effectiveInputs(request);
  const replacePaths = ['name', 'namespace']
    .filter((key) => prior && !sameValue(inputs[key] ?? null, prior.inputs[key] ?? null))
    .map((key) => [key]);
  const planned = (
    known: ValueMap,
    stored: ValueMap,
    unwatched: readonly string[] = [],
  ): Planned => {
    const value = { ...previewRelease(inputs), ...known };
    const memo = writeMemo({ installed: null, derived: null, unwatched, isSettled: false });
    return {
      object: { inputs: stored, value, memo, schemaVersion },
      replacePaths,
    };
  };
  const inherited: ValueMap = prior ? { preexisting: plainAt(prior.value, 'preexisting') } : {};
  if (replacePaths.length > 0 || !isKnown(inputs))
    return planned(inherited, unrenderedInputs(inputs));

  const values = readValues(inputs);
  const unchanged = prior &&
    isCurrent(prior, inputs, values.merged) && {
      object: { ...prior, inputs: storedInputs(inputs, valueAt(prior.value, ['values']) ?? null) },
      replacePaths,
    };
  const keepsFiles =
    isLocal(inputs) && request.ignoreChanges.some(([key]) => key === 'chart_files');
  if (unchanged && (keepsFiles || hasSameChart(prior, inputs))) return unchanged;

  const release = releaseNameOf(inputs);
  const found = await readRevision(cluster.server, release);
  const revision = isVacated ? undefined : found;
  const caller = { inputs, warn: subject.warn };
  const chart = await cluster.charts.get(chosenSource(inputs, prior, revision), caller);
  if (unchanged && chart.summary.digest === textAt(prior.value, 'chart', 'digest'))
    return unchanged;
  const former = prior && textAt(prior.value, 'chart', 'digest');
  if (keepsFiles && former && former !== chart.summary.digest) {
    const message = "The release needs an upgrade, and its chart's former files are not kept.";
    throw failure('chart-unavailable', message, {
      path: ['chart'],
      hint: 'Stop ignoring changes to the chart.',
    });
  }

  const [stuck, hint] = (revision && wayOut(revision, release)) ?? [];
  if (stuck) subject.warn(warning('release-pending', stuck, { hint }));
  const known = { preexisting: revision !== undefined, ...inherited, chart: chart.summary };
  const rendering: Rendering = {
    chart,
    values,
    operation: revision ? 'upgrade' : 'install',
    followsUninstall: found !== undefined && isVacated,
  };
  const rendered = await render(cluster, caller, rendering);
  const stored = storedInputs(inputs, rendered.values);
  if (!rendered.objects) {
    const unwatched = prior ? readMemo(prior.memo).unwatched : [];
    return planned({ ...known, values: rendered.values }, stored, unwatched);
  }
  const { objects, carried } = objectsAfter(subject, inputs, prior, rendered.objects, rendering);
  return planned({ ...known, values: rendered.values, objects }, stored, carried);
}
