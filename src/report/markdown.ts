import { denies, type Analysis } from '../model/finding.js';
import type { Section } from '../model/picture.js';
import type { Action } from '../model/plan.js';
import { findingBlocks, policyTotals } from './findings-text.js';
import { fitted, type Part } from './markdown-parts.js';
import type { ChangeBlock, Report } from './report.js';
import { painter } from './style.js';

/** GitHub takes 65,536 characters in a comment. The rest is for a line of the pipeline's own. */
const longest = 65_000;

const folds = new Map<Action, string>([
  ['delete', 'Delete'],
  ['replace', 'Replace'],
  ['update', 'Update'],
  ['create', 'Create'],
  ['read', 'Read'],
  ['forget', 'Leave in place'],
  ['no-op', 'Other changes'],
]);

/**
 * A comment for a pull request. All that users or analyzers have written stands in fenced blocks,
 * where neither GitHub nor GitLab reads markup, mentions or commands.
 */
export function markdownOf(report: Report, analysis: Analysis | null): string {
  const { background, changes, consequences, verdict } = report;
  const denial = analysis?.findings.some(denies)
    ? '**Policy denies this plan, so it cannot be applied.**\n\n'
    : '';
  const parts = [
    lossesPart(changes),
    ...(analysis ? [findingsPart(analysis)] : []),
    ...consequences.map(sectionPart),
    ...background.map(sectionPart),
    ...[...folds].map(([action, title]) => {
      const members = changes.filter((it) => it.action === action);
      const count = members.reduce((sum, it) => sum + it.count, 0);
      const blocks = members.map(({ lines }) => [...lines, '']);
      return { title, heading: `${title} (${count})`, isFolded: true, blocks };
    }),
  ];
  const head = `### ${verdict}\n\n${denial}`;
  const isClean = analysis && findingsPart(analysis).blocks.length === 0;
  const quiet = isClean ? `${policyTotals(analysis)}\n\n` : '';
  return `${head}${quiet}${fitted(parts, longest - head.length - quiet.length)}`.replace(/\n$/, '');
}

function lossesPart(changes: readonly ChangeBlock[]): Part {
  const losses = changes.flatMap((it) => it.losses);
  const blocks = (['delete', 'replace'] as const).flatMap((action) =>
    losses
      .filter((it) => it.action === action)
      .map(({ lines: [first, ...rest] }) => [
        `${action === 'delete' ? '-' : '!'} ${action} ${first}`,
        ...rest.map((line) => `    ${line}`),
      ]),
  );
  const title = 'Deletions and replacements';
  return { title, heading: title, isFolded: false, blocks };
}

function findingsPart(analysis: Analysis): Part {
  const blocks = findingBlocks(analysis, painter(false));
  return { title: 'Findings', heading: policyTotals(analysis), isFolded: false, blocks };
}

function sectionPart({ title, lines }: Section): Part {
  // Indented, so that no line of a user's is taken for one that a diff adds or removes.
  return { title, heading: title, isFolded: true, blocks: lines.map((line) => [`  ${line}`]) };
}
