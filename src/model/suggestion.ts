/** "Did you mean ...?" for the candidate nearest to a misspelt name, if any is near. */
export function suggest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.normalize('NFKC').toLowerCase();
  let best: string | undefined;
  let limit = Math.min(4, Math.max(1, Math.floor(name.length / 3)));
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > limit) continue;
    const found = distance(wanted, candidate.toLowerCase(), limit);
    if (found > limit) continue;
    best = candidate;
    limit = found - 1;
  }
  return best === undefined ? undefined : `Did you mean "${best}"?`;
}

/** Edits between two texts, a swap of neighbours counting as one. Gives up past `limit`. */
function distance(a: string, b: string, limit: number): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    let least = row;
    for (let column = 1; column <= b.length; column++) {
      const swapped = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const cost = Math.min(
        (previous[column] ?? Infinity) + 1,
        (current[column - 1] ?? Infinity) + 1,
        (previous[column - 1] ?? Infinity) + (a[row - 1] === b[column - 1] ? 0 : 1),
        swapped ? (older[column - 2] ?? Infinity) + 1 : Infinity,
      );
      current.push(cost);
      least = Math.min(least, cost);
    }
    if (least > limit) return Infinity;
    [older, previous] = [previous, current];
  }
  return previous[b.length] ?? Infinity;
}
