const commitHash = /^[0-9a-f]{7,40}$/;

/**
 * Whether an import asks only for releases older than `release`. The request is a PEP 440
 * specifier or the tag in a URL. A manager picks the newest release that matches, so only upper
 * bounds count, and a branch, a commit or no request at all stands for the newest.
 */
export function predates(request: string | undefined, release: string): boolean {
  if (request === undefined || commitHash.test(request)) return false;
  const boundary = numbersOf(release);
  return request.split(',').some((clause) => {
    const [, operator = '==', version, wildcard] =
      /^\s*(<=|<|~=|={1,3})?\s*v?(\d+(?:\.\d+)*)(\.\*)?/.exec(clause) ?? [];
    if (version === undefined) return false;
    const numbers = numbersOf(version);
    if (operator === '<') return compare(numbers, boundary) <= 0;
    if (operator === '~=') return compare(after(numbers.slice(0, -1)), boundary) <= 0;
    if (wildcard) return compare(after(numbers), boundary) <= 0;
    return compare(numbers, boundary) < 0;
  });
}

function numbersOf(version: string): readonly number[] {
  return version.split('.').map(Number);
}

/** The first version that does not start with `prefix`. */
function after(prefix: readonly number[]): readonly number[] {
  return [...prefix.slice(0, -1), (prefix.at(-1) ?? Infinity) + 1];
}

function compare(left: readonly number[], right: readonly number[]): number {
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const difference = (left[index] ?? 0) - (right[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}
