import { instanceKey } from '../model/address.js';
import { denies, type Analysis, type Finding } from '../model/finding.js';
import { groupBy } from '../model/grouping.js';
import type { PicturedFinding } from '../model/picture.js';
import { blocksText } from './blocks.js';
import { briefList } from './listing.js';
import { painter, plural, printable, type Paint, type Tone } from './style.js';

const standings: readonly {
  word: PicturedFinding['standing'];
  tone: Tone;
  has: (finding: Finding) => boolean;
}[] = [
  { word: 'denied', tone: 'red', has: denies },
  { word: 'advisory', tone: 'yellow', has: (it) => it.level === 'advisory' && !it.waiver },
  { word: 'waived', tone: 'dim', has: (it) => it.waiver !== undefined },
];

/** Denials, then advisories, then what is waived, and a last line of totals. */
export function findingsText(analysis: Analysis, { color }: { readonly color: boolean }): string {
  const paint = painter(color);
  const last = [...gapLines(analysis), paint('bold', policyTotals(analysis))];
  return blocksText([...foldedFindings(analysis, paint), last]);
}

/** The same without the totals. */
export function findingBlocks(analysis: Analysis, paint: Paint): string[][] {
  return [...foldedFindings(analysis, paint), ...gapLines(analysis).map((line) => [line])];
}

export function picturedFindings(analysis: Analysis, paint: Paint): PicturedFinding[] {
  const found = standings.flatMap(({ word, tone, has }) =>
    analysis.findings.filter(has).map((it) => ({
      address: it.address,
      standing: word,
      lines: findingLines(it, [], paint(tone, word), paint),
    })),
  );
  const gaps = gapLines(analysis);
  return gaps.length > 0 ? [...found, { address: '', standing: 'advisory', lines: gaps }] : found;
}

export function policyTotals({ resources, findings, analyzers }: Analysis): string {
  const counts = standings.map(({ word, has }) => `${findings.filter(has).length} ${word}`);
  const scope = `${plural(resources, 'resource')}, ${plural(analyzers.length, 'analyzer')}`;
  return `Policy: ${findings.length > 0 ? counts.join(', ') : 'no findings'} (${scope}).`;
}

function foldedFindings({ findings }: Analysis, paint: Paint): string[][] {
  return standings.flatMap(({ word, tone, has }) =>
    [...groupBy(findings.filter(has), foldingKey).values()].flatMap(([first, ...others]) =>
      first ? [findingLines(first, others, paint(tone, word), paint)] : [],
    ),
  );
}

function gapLines({ analyzers }: Analysis): string[] {
  return analyzers
    .filter(({ unseen }) => unseen > 0)
    .map(
      ({ name, unseen }) => `${printable(name)} could not be shown ${plural(unseen, 'resource')}.`,
    );
}

function starred(address: string): string {
  return address.replace(instanceKey, '[*]');
}

/** Equal for findings that differ only in their instance or cluster, and the place of that. */
function foldingKey({ analyzer, rule, level, address, property, reason, waiver }: Finding): string {
  return JSON.stringify([analyzer, rule, level, starred(address), property, reason, waiver]);
}

function findingLines(
  first: Finding,
  others: readonly Finding[],
  label: string,
  paint: Paint,
): string[] {
  const { analyzer, rule, address, property, reason, waiver } = first;
  const all = [first, ...others];
  const addresses = [...new Set(all.map((it) => it.address))];
  const places = [...new Set(all.map(placeOf))].filter((place) => place !== '');
  const isFolded = addresses.length > 1;
  const subject = isFolded ? starred(address) : address || 'the deployment';
  const count = isFolded ? ` on ${plural(addresses.length, 'instance')}` : '';
  const keys = addresses.map((it) => it.match(instanceKey)?.join('') ?? '');
  const until = waiver?.until === undefined ? '' : ` until ${waiver.until}`;
  const details = [
    ...(isFolded ? [paint('dim', `on ${briefList(keys, 8)}`)] : []),
    ...textLines(property === '' ? reason : `${property}: ${reason}`),
    ...(places.length > 0 ? [paint('dim', `at ${briefList(places, 2)}`)] : []),
    ...(waiver ? textLines(`waived${until}: ${waiver.reason}`) : []),
  ];
  return [
    `${label} ${printable(`${analyzer}/${rule}`)}: ${paint('bold', printable(subject))}${count}`,
    ...details.map((line) => `    ${line}`),
  ];
}

function placeOf({ file, line, column }: Finding): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

function textLines(text: string): string[] {
  return text.trimEnd().split(/\r?\n/).map(printable);
}
