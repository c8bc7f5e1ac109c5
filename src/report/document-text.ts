import type { ForeignDocument, ForeignResource } from '../model/document.js';
import { isKnown, isNull } from '../model/secret.js';
import { mapChildren, redactedText, Secret, type Value } from '../model/value.js';
import { becomesSensitive, type Display } from './change-details.js';
import { labelOf } from './change-label.js';
import { creationLines, differenceLines } from './difference-text.js';
import {
  deferralLines,
  displayOf,
  moveLines,
  outputChangeLines,
  type TextOptions,
} from './plan-text.js';
import { lossOf, reportText, sectionsOf, type ChangeBlock, type Report } from './report.js';
import { plural, printable } from './style.js';
import { keyText, prefixed, valueLines } from './value-text.js';

/** Another tool's plan in the look of our own, or its state as a list. */
export function documentText(document: ForeignDocument, options: TextOptions): string {
  const display = displayOf(options);
  return reportText(documentReport(document, display), display.paint);
}

export function documentReport(document: ForeignDocument, display: Display): Report {
  return (document.survey.format === 'terraform-plan' ? planReport : stateReport)(
    document,
    display,
  );
}

function planReport(plan: ForeignDocument, display: Display): Report {
  const changes = plan.resources
    .filter((it) => it.action !== 'no-op' || it.isImported)
    .map((change) => changeBlock(change, display));
  const background = sectionsOf({
    'Changed since the last apply': plan.drift.flatMap((it) => driftLines(it, display)),
    Moved: moveLines(plan),
  });
  const consequences = sectionsOf({
    Outputs: outputChangeLines(plan.outputs, display),
    'Deferred to the next plan': deferralLines(plan.deferred),
  });
  const proposes = plan.moves.length + changes.length + consequences.length > 0;
  const outcome = proposes ? `Plan: ${countsOf(plan).join(', ')}.` : 'No changes.';
  const failed = `Planning failed, so this cannot be applied.${proposes ? ` ${outcome}` : ''}`;
  return { background, changes, consequences, verdict: plan.errored ? failed : outcome };
}

function countsOf({ resources, deferred }: ForeignDocument): string[] {
  const usual = ['create', 'update', 'replace', 'delete'].map(
    (verb) => `${resources.filter(({ action }) => action === verb).length} to ${verb}`,
  );
  const rare = [
    [resources.filter(({ isImported }) => isImported).length, 'to import'],
    [resources.filter(({ isLeftInPlace }) => isLeftInPlace).length, 'to leave in place'],
    [deferred.length, 'deferred'],
  ] as const;
  return [...usual, ...rare.filter(([count]) => count > 0).map((words) => words.join(' '))];
}

function changeBlock(change: ForeignResource, display: Display): ChangeBlock {
  const { paint } = display;
  const [tone, sign, verb] =
    change.action === 'no-op' ? (['cyan', '<-', 'import'] as const) : labelOf(change);
  const subject = paint('bold', printable(change.address)) + bracketed(change.notes);
  const lines = [
    `${paint(tone, `${sign} ${verb}`)} ${subject}`,
    ...detailLines(change, display).map((line) => `    ${line}`),
  ];
  return { action: change.action, count: 1, lines, losses: lossOf(change.action, [subject]) };
}

export function detailLines(change: ForeignResource, display: Display): string[] {
  const { paint, open } = display;
  const { action, before, after, id, replacePaths = [] } = change;
  if (!after || action === 'no-op' || action === 'forget') {
    return isNull(id) ? [] : [`id: ${inline(id, display)}`];
  }
  if (!before || action === 'read') return creationLines(open(after), paint);
  const lines = differenceLines(open(before), open(after), paint, {
    forcing: replacePaths,
    foldsUnknowns: action !== 'update',
  });
  return lines.length === 0 && action === 'update' ? [becomesSensitive] : lines;
}

function driftLines({ address, before, after }: ForeignResource, display: Display): string[] {
  if (!after) return [`${printable(address)} is gone`];
  const details = differenceLines(display.open(before ?? {}), display.open(after), display.paint);
  // A resource that has only moved is listed as drift too.
  return details.length === 0 ? [] : [printable(address), ...details.map((line) => `  ${line}`)];
}

function stateReport({ resources, outputs }: ForeignDocument, display: Display): Report {
  const { paint } = display;
  const lines = resources.map(({ address, id, notes }) => {
    const idText = isNull(id) ? '' : paint('dim', `  id: ${inline(id, display)}`);
    return printable(address) + bracketed(notes) + idText;
  });
  const outputLines = outputs.flatMap(({ name, after }) =>
    prefixed(`${keyText(name)}: `, storedLines(after, display)),
  );
  return {
    background: sectionsOf({ Resources: lines }),
    changes: [],
    consequences: sectionsOf({ Outputs: outputLines }),
    verdict: `State: ${plural(resources.length, 'resource')}.`,
  };
}

/** A secret that could not be opened is unknown, but no apply will make it known. */
export function storedLines(value: Value, { open }: Display): string[] {
  const shown = (part: Value): Value => {
    if (!(part instanceof Secret)) return mapChildren(part, shown);
    return isKnown(part) ? (open({ part }).part ?? null) : new Secret(redactedText);
  };
  return valueLines(shown(value));
}

function inline(value: Value, display: Display): string {
  return storedLines(value, display).join(' ');
}

function bracketed(notes: readonly string[]): string {
  return notes.length > 0 ? printable(` (${notes.join('; ')})`) : '';
}
