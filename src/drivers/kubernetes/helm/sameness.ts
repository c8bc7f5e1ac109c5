import type { ResourceObject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import { isMarked, reveal } from '../../../model/secret.js';
import { member, type Value, type ValueMap } from '../../../model/value.js';
import { mapAt, textAt } from '../objects/fields.js';
import { digestOfFiles } from './chart.js';
import { shapingFlags } from './flags.js';
import { flagsOf, isImported } from './inputs.js';
import { readMemo } from './memo.js';
import { identityOf, sourceOf, type Source } from './source.js';
import type { Revision } from './storage.js';

/**
 * Whether a release needs no upgrade, its chart aside. A value that has become a secret needs one,
 * since only a rendering tells what the chart makes of it.
 */
export function isCurrent(prior: ResourceObject, inputs: ValueMap, values: Value): boolean {
  const [before, now] = [flagsOf(prior.inputs), flagsOf(inputs)];
  return (
    readMemo(prior.memo).isSettled &&
    sameValue(values, member(prior.value, 'values') ?? null) &&
    reveal(values).paths.every((path) => isConcealed(valueAt(prior.value, ['values', ...path]))) &&
    shapingFlags.every((name) => sameValue(before.get(name) ?? null, now.get(name) ?? null))
  );
}

/** State gives a concealed null back as a plain one. */
function isConcealed(value: Value = null): boolean {
  return value === null || isMarked(value);
}

/** A remote chart is taken to be the same for as long as the inputs ask for the same. */
export function hasSameChart(prior: ResourceObject, inputs: ValueMap): boolean {
  const source = sourceOf(inputs);
  if (source) return asksForSame(prior, source);
  return digestOfFiles(mapAt(inputs, 'chart_files')) === textAt(prior.value, 'chart', 'digest');
}

function asksForSame({ inputs }: ResourceObject, source: Source): boolean {
  const before = !isImported(inputs) && sourceOf(inputs);
  return !!before && identityOf(before) === identityOf(source);
}

/** A release stays at the version that it has, until the inputs ask for another. */
export function chosenSource(
  inputs: ValueMap,
  prior: ResourceObject | null,
  revision: Revision | undefined,
): Source | undefined {
  const source = sourceOf(inputs);
  const installed = mapAt(revision?.record ?? null, 'chart', 'metadata');
  if (source?.name === undefined || source.name !== textAt(installed, 'name')) return source;
  const isAdopted = !prior || isImported(prior.inputs);
  if (!isAdopted && !asksForSame(prior, source)) return source;
  if (source.version === undefined) return { ...source, version: textAt(installed, 'version') };
  const chosen = prior && textAt(readMemo(prior.memo).installed?.chart ?? null, 'version');
  return { ...source, version: chosen ?? source.version };
}
