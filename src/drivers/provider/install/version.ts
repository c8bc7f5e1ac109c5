import { compareText } from '../../../model/equality.js';

export interface Version {
  /** As it was written, which is how folders and URLs spell it. */
  readonly text: string;
  /** One to three numbers. Those left out count as zero. */
  readonly numbers: readonly number[];
  readonly prerelease: readonly string[];
}

const versionPattern = /^(\d+(?:\.\d+){0,2})(?:-([0-9a-z.-]+))?(?:\+[0-9a-z.-]+)?$/i;

export function parseVersion(text: string): Version | undefined {
  const [, numbers, prerelease] = versionPattern.exec(text) ?? [];
  if (numbers === undefined) return undefined;
  return {
    text,
    numbers: numbers.split('.').map(Number),
    prerelease: prerelease?.split('.') ?? [],
  };
}

/** The order of Semantic Versioning. */
export function compareVersions(a: Version, b: Version): number {
  for (let index = 0; index < 3; index++) {
    const difference = (a.numbers[index] ?? 0) - (b.numbers[index] ?? 0);
    if (difference !== 0) return difference;
  }
  if (a.prerelease.length === 0 || b.prerelease.length === 0) {
    return b.prerelease.length - a.prerelease.length;
  }
  for (const [index, identifier] of a.prerelease.entries()) {
    const other = b.prerelease[index];
    const order = other === undefined ? 1 : compareIdentifiers(identifier, other);
    if (order !== 0) return order;
  }
  return a.prerelease.length - b.prerelease.length;
}

function compareIdentifiers(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (aIsNumber && bIsNumber) return Number(a) - Number(b);
  return aIsNumber === bIsNumber ? compareText(a, b) : Number(bIsNumber) - Number(aIsNumber);
}

export function newestOf(versions: readonly Version[]): Version | undefined {
  return versions.toSorted(compareVersions).at(-1);
}
