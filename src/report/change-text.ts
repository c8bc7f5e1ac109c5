import { formatAddress, formatNode } from '../model/address.js';
import { isResource, type Change, type Drift } from '../model/plan.js';
import { childName, detailLines, shownDifferences, type Display } from './change-details.js';
import { labelOf, notesOf } from './change-label.js';
import { differenceLines } from './difference-text.js';
import { clustersLine, foldClusters, foldedAddress, headlineOf } from './folding.js';
import { lossOf, type ChangeBlock } from './report.js';
import { viewOf } from './resource-view.js';
import { plural, printable } from './style.js';

/** A block of lines for each change. Equal changes on several clusters share one. */
export function changeBlocks(changes: readonly Change[], display: Display): ChangeBlock[] {
  const { paint } = display;
  const entries = changes.map((change) => {
    const [tone, sign, verb] = labelOf(change);
    const label = paint(tone, `${sign} ${verb}`);
    const notes = notesOf(change);
    const why = notes.length > 0 ? printable(` (${notes.join('; ')})`) : '';
    const details = detailLines(change, display);
    const shown = [label, withoutCluster(why, change), ...details];
    return { address: change.address, shown, change, label, why, details };
  });
  return foldClusters(entries).map(({ first, clusters }) => {
    const { change, label, details } = first;
    const [subject = '', ...where] = subjectLines(first, clusters, display);
    const inner = change.children.filter((it) => isResource(it) || change.action !== 'delete');
    return {
      action: change.action,
      count: Math.max(clusters.length, 1),
      lines: [`${label} ${subject}`, ...[...where, ...details].map((line) => `    ${line}`)],
      losses: [
        ...lossOf(change.action, [subject, ...where]),
        ...inner.flatMap((it) => lossOf(it.action, [childName(it, display), `in ${subject}`])),
      ],
    };
  });
}

/** What a change is about and why, and then the clusters of one that is folded. */
function subjectLines(
  { change, why }: { readonly change: Change; readonly why: string },
  clusters: readonly string[],
  display: Display,
): string[] {
  const { address } = change;
  const { paint } = display;
  if (clusters.length < 2) return [paint('bold', printable(formatAddress(address))) + why];
  const headline = headlineOf(shownDifferences(change, display));
  const subject = headline ? `${printable(formatNode(address.instance))}: ${headline}` : undefined;
  const count = ` on ${plural(clusters.length, 'cluster')}${withoutCluster(why, change)}`;
  const where = `${subject ? `${foldedAddress(address)} ` : ''}${clustersLine(clusters)}`;
  return [paint('bold', subject ?? foldedAddress(address)) + count, paint('dim', where)];
}

/** A reason may name another resource on the same cluster. */
function withoutCluster(text: string, { address }: Change): string {
  const { cluster } = address.instance;
  if (cluster === undefined) return text;
  return text.replaceAll(`["${cluster}"`, '["*"').replaceAll(`["${cluster}/`, '["*/');
}

export function driftLines(drift: readonly Drift[], { paint, open }: Display): string[] {
  const entries = drift.map(({ address, before, after }) => {
    const { inDrift } = viewOf(address.type);
    const details = after
      ? differenceLines(open(inDrift(before)), open(inDrift(after)), paint)
      : [];
    const fate = after ? '' : ' is gone';
    return { address, shown: [fate, ...details], fate, details };
  });
  return foldClusters(entries).flatMap(({ first: { address, fate, details }, clusters }) => {
    const indented = details.map((line) => `  ${line}`);
    if (clusters.length < 2) return [printable(formatAddress(address)) + fate, ...indented];
    return [
      `${foldedAddress(address)}${fate} on ${plural(clusters.length, 'cluster')}`,
      `  ${paint('dim', clustersLine(clusters))}`,
      ...indented,
    ];
  });
}
