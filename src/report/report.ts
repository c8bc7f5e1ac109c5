import type { Section } from '../model/picture.js';
import type { Action } from '../model/plan.js';
import { blocksText, sectionMaker } from './blocks.js';
import type { Paint } from './style.js';

/** What a person is told of a plan or a state, ours or another tool's, before it is given a format. */
export interface Report {
  /** What has happened, or is so. */
  readonly background: readonly Section[];
  readonly changes: readonly ChangeBlock[];
  readonly consequences: readonly Section[];
  readonly verdict: string;
}

/** One change, or the same one on several clusters. */
export interface ChangeBlock {
  readonly action: Action;
  readonly count: number;
  readonly lines: readonly string[];
  /** What it deletes or replaces, inside the resource too. */
  readonly losses: readonly Loss[];
}

export interface Loss {
  readonly action: 'delete' | 'replace';
  /** What, and why. */
  readonly lines: readonly string[];
}

export function reportText(report: Report, paint: Paint): string {
  const section = sectionMaker(paint);
  const blocksOf = (sections: readonly Section[]): string[][] =>
    sections.flatMap(({ title, lines }) => section(`${title}:`, lines));
  return blocksText([
    ...blocksOf(report.background),
    ...report.changes.map(({ lines }) => lines),
    ...blocksOf(report.consequences),
    [paint('bold', report.verdict)],
  ]);
}

export function lossOf(action: Action, lines: readonly string[]): Loss[] {
  return action === 'delete' || action === 'replace' ? [{ action, lines }] : [];
}

/** The sections that have something to say. */
export function sectionsOf(byTitle: Readonly<Record<string, readonly string[]>>): Section[] {
  return Object.entries(byTitle).flatMap(([title, lines]) =>
    lines.length > 0 ? [{ title, lines }] : [],
  );
}
