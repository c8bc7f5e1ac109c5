import { appendTo, dependencyOrder } from '../model/graph.js';
import { groupBy } from '../model/grouping.js';

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `from` needs `to`. `lanes` is filled with the room that it gets in each column between the two. */
export interface Tie {
  readonly from: Rectangle;
  readonly to: Rectangle;
  readonly lanes: Rectangle[];
}

const [columnGap, rowGap] = [56, 14];
const sweeps = 6;

/**
 * Places connected rectangles in columns, each to the right of what it needs and level with its
 * neighbours, starting at the origin. Gives them with the lanes that it has added.
 */
export function placeInColumns(members: readonly Rectangle[], ties: readonly Tie[]): Rectangle[] {
  const ranks = ranksOf(members, ties);
  const neighbours = new Map<Rectangle, Rectangle[]>();
  for (const { from, to, lanes } of ties) {
    for (let rank = (ranks.get(from) ?? 0) - 1; rank > (ranks.get(to) ?? 0); rank--) {
      const lane = { x: 0, y: 0, width: 0, height: 0 };
      lanes.push(lane);
      ranks.set(lane, rank);
    }
    [from, ...lanes, to].reduce((a, b) => {
      appendTo(neighbours, a, b);
      appendTo(neighbours, b, a);
      return b;
    });
  }
  const columns = [...groupBy(ranks.keys(), (it) => ranks.get(it) ?? 0)]
    .toSorted(([a], [b]) => a - b)
    .map(([, column]) => column);

  let x = 0;
  for (const column of columns) {
    const width = Math.max(...column.map((it) => it.width));
    for (const it of column) Object.assign(it, { x, width: it.width || width });
    x += width + columnGap;
    stack(column, () => 0);
  }
  const level = (it: Rectangle): number => {
    const others = neighbours.get(it) ?? [it];
    return others.reduce((sum, { y, height }) => sum + y + height / 2, 0) / others.length;
  };
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const column of sweep % 2 === 0 ? columns : columns.toReversed()) {
      const levels = new Map(column.map((it) => [it, level(it)]));
      const wish = (it: Rectangle): number => levels.get(it) ?? 0;
      stack(
        column.sort((a, b) => wish(a) - wish(b)),
        wish,
      );
    }
  }
  const all = columns.flat();
  const top = all.reduce((least, { y }) => Math.min(least, y), Infinity);
  for (const it of all) it.y = Math.round(it.y - top);
  return all;
}

/** Each stands just right of what it needs or, if it needs nothing, just left of what needs it. */
function ranksOf(members: readonly Rectangle[], ties: readonly Tie[]): Map<Rectangle, number> {
  const [outgoing, incoming] = [groupBy(ties, (it) => it.from), groupBy(ties, (it) => it.to)];
  const needs = (it: Rectangle): Rectangle[] => (outgoing.get(it) ?? []).map(({ to }) => to);
  const ranks = new Map<Rectangle, number>();
  for (const it of dependencyOrder(members, needs)) {
    ranks.set(it, Math.max(0, ...needs(it).map((other) => (ranks.get(other) ?? -1) + 1)));
  }
  for (const [it, users] of incoming) {
    if (outgoing.has(it)) continue;
    ranks.set(it, Math.min(...users.map(({ from }) => ranks.get(from) ?? 0)) - 1);
  }
  return ranks;
}

/** Puts each middle as near to its wish as the order allows: runs that would overlap move as one. */
function stack(column: readonly Rectangle[], wish: (it: Rectangle) => number): void {
  const runs: { members: Rectangle[]; shift: number }[] = [];
  let y = 0;
  for (const it of column) {
    it.y = y;
    y += it.height + rowGap;
    let run = { members: [it], shift: wish(it) - it.height / 2 - it.y };
    for (let last = runs.at(-1); last && last.shift >= run.shift; last = runs.at(-1)) {
      const members = [...last.members, ...run.members];
      const total = last.shift * last.members.length + run.shift * run.members.length;
      run = { members, shift: total / members.length };
      runs.pop();
    }
    runs.push(run);
  }
  for (const { members, shift } of runs) for (const it of members) it.y += shift;
}
