import { failure } from '../../../model/diagnostic.js';
import { compareVersions, parseVersion, type Version } from './version.js';

const operators = ['~>', '>=', '<=', '!=', '>', '<', '='] as const;

interface Condition {
  readonly operator: (typeof operators)[number];
  readonly version: Version;
}

/** Terraform's version constraint: conditions that must all hold. */
export type Constraint = readonly Condition[];

export function parseConstraint(text: string): Constraint {
  if (text.trim() === '') return [];
  return text.split(',').map((part) => {
    const condition = part.trim();
    const operator = operators.find((candidate) => condition.startsWith(candidate));
    const version = parseVersion(condition.slice(operator?.length).trim());
    if (version) return { operator: operator ?? '=', version };
    throw failure('invalid-version-constraint', `"${text}" is not a version constraint.`, {
      hint: 'Write conditions such as "3.6.0", "~> 3.6" or ">= 3.1, != 3.4.0, < 4".',
    });
  });
}

/** A prerelease is allowed only where a condition names it exactly. */
export function allows(constraint: Constraint, version: Version): boolean {
  const isEligible =
    version.prerelease.length === 0 || constraint.some(({ operator }) => operator === '=');
  return isEligible && constraint.every((condition) => holds(condition, version));
}

function holds({ operator, version: bound }: Condition, version: Version): boolean {
  const order = compareVersions(version, bound);
  switch (operator) {
    case '=':
      return order === 0;
    case '!=':
      return order !== 0;
    case '>':
      return order > 0;
    case '>=':
      return order >= 0;
    case '<':
      return order < 0;
    case '<=':
      return order <= 0;
    case '~>': {
      // Only the last number written may grow, but `~> 2` means `~> 2.0`.
      const fixed = bound.numbers.slice(0, Math.max(1, bound.numbers.length - 1));
      return order >= 0 && fixed.every((number, index) => (version.numbers[index] ?? 0) === number);
    }
  }
}

export function formatConstraint(constraint: Constraint): string {
  const conditions = constraint.map(({ operator, version }) =>
    operator === '=' ? version.text : `${operator} ${version.text}`,
  );
  return [...new Set(conditions)].join(', ');
}
