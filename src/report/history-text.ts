import { groupBy } from '../model/grouping.js';
import type { RecordedChange, Run } from '../model/history.js';
import { plural, printable } from './style.js';

type Listed = Omit<Run, 'errors' | 'logs' | 'cut'>;

const doneWords: Record<RecordedChange['action'], string> = {
  create: 'created',
  update: 'updated',
  unlink: 'unlinked',
  delete: 'deleted',
  read: 'read',
  forget: 'left in place',
  add: 'added to state',
  remove: 'removed from state',
  move: 'moved',
  settle: 'settled',
  plan: 'planned',
};

export function historyText(runs: readonly Listed[]): string {
  if (runs.length === 0) return 'No history.\n';
  const header = ['Revision', 'Started', 'By', 'Command', 'Outcome', 'Changes'];
  const rows = runs.map(({ revision, started, user, host, command, outcome, changes }) =>
    [
      String(revision),
      started.replace(/\.\d+Z$/, 'Z'),
      `${user}@${host}`,
      command,
      outcome,
      countsText(changes),
    ].map(printable),
  );
  const widths = header.map((title, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), title.length),
  );
  const padded = (row: readonly string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return [header, ...rows].map((row) => `${padded(row).trimEnd()}\n`).join('');
}

export function runSummary({ command, user, host, started, outcome }: Listed): string {
  return `${command} by ${user} on ${host} at ${started}, ${outcome}`;
}

export function revisionText(run: Run): string {
  const { revision, ended, changes, errors, logs, cut } = run;
  const logged = logs.map(({ address, line }) =>
    line.split('\n').map((part) => `${address} | ${part}`),
  );
  if (cut) logged.splice(cut.at, 0, [`(${plural(cut.lines, 'line')} cut)`]);
  const lines = [
    `Revision ${revision}: ${runSummary(run)}.`,
    ended === null ? 'It was not seen to end, so it has no logs.' : `It ended at ${ended}.`,
    ...section('Changes', changes.map(changeText)),
    ...section(
      'Errors',
      errors.flatMap((message) => message.split('\n')),
    ),
    ...section('Logs', logged.flat()),
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ['', `${title}:`, ...lines.map((line) => `  ${line}`)];
}

function changeText({ address, action, outcome, from }: RecordedChange): string {
  const word = outcome === 'done' ? doneWords[action] : `${action} ${outcome}`;
  return `${address}: ${word}${from === undefined ? '' : ` from ${from}`}`;
}

function countsText(changes: readonly RecordedChange[]): string {
  const groups = groupBy(changes, ({ action, outcome }) =>
    outcome === 'done' ? doneWords[action] : outcome,
  );
  return [...groups].map(([word, { length }]) => `${length} ${word}`).join(', ') || 'none';
}
