import type { ForeignOutput } from '../model/document.js';
import { groupBy } from '../model/grouping.js';
import {
  changesProtection,
  hasChanges,
  isEffective,
  ownOutputs,
  summarize,
  type Deferral,
  type Plan,
} from '../model/plan.js';
import { reveal } from '../model/secret.js';
import { becomesSensitive, type Display } from './change-details.js';
import { changeBlocks, driftLines } from './change-text.js';
import { differenceLines } from './difference-text.js';
import { briefList } from './listing.js';
import { reportText, sectionsOf, type Report } from './report.js';
import { painter, plural, printable } from './style.js';
import { keyText } from './value-text.js';

export interface TextOptions {
  readonly color: boolean;
  readonly showSensitive: boolean;
}

/** A plan for a person to read: only what changes, and why. */
export function planText(plan: Plan, options: TextOptions): string {
  const display = displayOf(options);
  return reportText(planReport(plan, display), display.paint);
}

export function planReport(plan: Plan, display: Display): Report {
  const drift = { 'Changed outside topoplan': driftLines(plan.drift, display) };
  const deferrals = deferralLines(plan.deferred);
  if (plan.goal === 'inspect') {
    const consequences = sectionsOf({ 'Not checked': deferrals });
    return {
      background: sectionsOf(drift),
      changes: [],
      consequences,
      verdict: driftVerdict(plan),
    };
  }
  return {
    background: sectionsOf({ ...drift, Moved: moveLines(plan) }),
    changes: changeBlocks(
      plan.changes.filter((it) => isEffective(it) || changesProtection(it)),
      display,
    ),
    consequences: sectionsOf({
      Outputs: outputLines(plan, display),
      Waves: plan.waves.map(waveLine),
      'Deferred to the next plan': deferrals,
      'Never run against their service': untriedLines(plan),
    }),
    verdict: verdict(plan),
  };
}

export function moveLines({ moves }: Pick<Plan, 'moves'>): string[] {
  return moves.map(({ from, to }) => printable(`${from} -> ${to}`));
}

export function displayOf({ color, showSensitive }: TextOptions): Display {
  return { paint: painter(color), open: (value) => (showSensitive ? reveal(value).value : value) };
}

function verdict(plan: Plan): string {
  if (!hasChanges(plan)) return 'No changes.';
  const left = plan.changes.filter((it) => it.action === 'forget' && isEffective(it));
  const counts = [
    ...Object.entries(summarize(plan.changes)).map(([verb, count]) => `${count} to ${verb}`),
    ...(left.length > 0 ? [`${left.length} to leave in place`] : []),
    ...(plan.deferred.length > 0 ? [`${plan.deferred.length} deferred`] : []),
  ];
  return `Plan: ${counts.join(', ')}.`;
}

function driftVerdict({ drift, deferred }: Plan): string {
  const found = `Drift in ${plural(drift.length, 'resource')}`;
  if (deferred.length === 0) return drift.length === 0 ? 'No drift.' : `${found}.`;
  const unchecked = `${plural(deferred.length, 'resource')} could not be checked`;
  return drift.length === 0 ? `${unchecked}; the rest has not drifted.` : `${found}; ${unchecked}.`;
}

/** A Component's are shown only where nothing else would tell why there is something to apply. */
function outputLines(plan: Plan, display: Display): string[] {
  const own = ownOutputs(plan);
  const outputs = hasChanges({ ...plan, outputs: own }) ? own : plan.outputs;
  const changes = outputs.map(({ before, after, ...output }) => ({
    ...output,
    before: before?.value ?? null,
    after: after?.value ?? null,
  }));
  return outputChangeLines(changes, display);
}

export function outputChangeLines(
  outputs: readonly ForeignOutput[],
  { paint, open }: Display,
): string[] {
  return outputs
    .filter(({ action }) => action !== 'no-op')
    .flatMap(({ name, action, before, after }) => {
      const [was = {}, is = {}] = [before, after].map((side) => open({ [name]: side }));
      const lines = differenceLines(was, is, paint);
      if (lines.length > 0) return lines;
      const label = { create: '+', delete: '-', update: '~', 'no-op': ' ' }[action];
      return [`${label} ${keyText(name)}: ${action === 'update' ? becomesSensitive : 'null'}`];
    });
}

function untriedLines({ untried = [] }: Pick<Plan, 'untried'>): string[] {
  return untried.map(({ type, tested }) => printable(`${type}: ${tested}`));
}

function waveLine(clusters: readonly string[], index: number): string {
  return `${index + 1}. ${plural(clusters.length, 'cluster')}: ${briefList(clusters)}`;
}

/** Resources that are not placed get a line each, up to this many for one reason. */
const mostUnfolded = 10;

export function deferralLines(deferred: readonly Deferral[]): string[] {
  const groups = groupBy(deferred, ({ cluster, reason }) => JSON.stringify([cluster, reason]));
  return [...groups.values()].flatMap((group) => {
    const { cluster, reason = '' } = group[0] ?? {};
    const addresses = group.map(({ address }) => address);
    if (group.length <= (cluster === undefined ? mostUnfolded : 1)) {
      return addresses.map((address) => printable(`${address}: ${reason}`));
    }
    const subject = plural(group.length, 'resource') + (cluster ? ` on ${cluster}` : '');
    return [printable(`${subject}: ${reason}`), `  ${briefList(addresses, 3)}`];
  });
}
