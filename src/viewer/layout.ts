import { appendTo, componentIndex } from '../model/graph.js';
import { groupBy } from '../model/grouping.js';
import type { Box } from './boxes.js';
import { placeInColumns, type Rectangle, type Tie } from './columns.js';
import type { Link } from './links.js';

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** Those that are shown, each before those inside it. */
  readonly places: ReadonlyMap<Box, Rectangle>;
  /** The lanes through which each link passes, from right to left. */
  readonly routes: ReadonlyMap<Link, readonly Rectangle[]>;
}

export const card = { width: 208, height: 48 };
const [padding, gap] = [14, 18];

/** Unconnected parts fill rows of about `rowWidth`. */
export function layOut(
  boxes: readonly Box[],
  links: readonly Link[],
  open: ReadonlySet<string>,
  rowWidth: number,
): Layout {
  const places = new Map<Box, Rectangle>();
  const placeOf = (box: Box | undefined): Rectangle => {
    const place = (box && places.get(box)) ?? { x: 0, y: 0, ...card };
    if (box) places.set(box, place);
    return place;
  };
  const routes = new Map<Link, Rectangle[]>();
  const forkOf = ({ from, to }: Link): number => from.findIndex((box, depth) => box !== to[depth]);
  const linksIn = groupBy(links, (link) => link.from[forkOf(link) - 1]);

  /** Gives all that it has placed, at any depth. */
  const arrange = (members: readonly Box[], owner: Box | undefined, room: number): Rectangle[] => {
    const contents = new Map<Rectangle, Rectangle[]>();
    for (const box of members) {
      const place = placeOf(box);
      if (!open.has(box.id)) continue;
      const inner = arrange(box.children, box, room - 2 * padding);
      const { width, height } = extentOf(inner);
      Object.assign(place, {
        width: width + 2 * padding,
        height: height + card.height + 2 * padding,
      });
      shift(inner, padding, card.height + padding);
      contents.set(place, inner);
    }
    const ties = (linksIn.get(owner) ?? []).map((link): Tie => {
      const lanes: Rectangle[] = [];
      routes.set(link, lanes);
      return { from: placeOf(link.from[forkOf(link)]), to: placeOf(link.to[forkOf(link)]), lanes };
    });
    const placed = placeInRows(members.map(placeOf), ties, room);
    for (const [{ x, y }, inner] of contents) shift(inner, x, y);
    return [...placed, ...[...contents.values()].flat()];
  };
  return { ...extentOf(arrange(boxes, undefined, rowWidth)), places, routes };
}

/** Lays out each connected part, and sets the parts side by side as words are, the tallest first. */
function placeInRows(
  members: readonly Rectangle[],
  ties: readonly Tie[],
  room: number,
): Rectangle[] {
  const neighbours = new Map<Rectangle, Rectangle[]>();
  for (const { from, to } of ties) {
    appendTo(neighbours, from, to);
    appendTo(neighbours, to, from);
  }
  const partOf = componentIndex(members, (it) => neighbours.get(it) ?? []);
  const tiesIn = groupBy(ties, ({ from }) => partOf.get(from));
  const parts = [...groupBy(members, (it) => partOf.get(it))]
    .map(([index, part]) => placeInColumns(part, tiesIn.get(index) ?? []))
    .map((part) => ({ part, ...extentOf(part) }))
    .toSorted((a, b) => b.height - a.height);
  const area = parts.reduce((sum, it) => sum + (it.width + gap) * (it.height + gap), 0);
  const widest = Math.max(Math.min(room, Math.sqrt(area) * 2), ...parts.map(({ width }) => width));
  let [x, y, bottom] = [0, 0, 0];
  for (const { part, width, height } of parts) {
    if (x > 0 && x + width > widest) [x, y] = [0, bottom + gap];
    shift(part, x, y);
    x += width + gap;
    bottom = Math.max(bottom, y + height);
  }
  return parts.flatMap(({ part }) => part);
}

function shift(all: readonly Rectangle[], x: number, y: number): void {
  for (const it of all) Object.assign(it, { x: it.x + x, y: it.y + y });
}

function extentOf(all: readonly Rectangle[]): { width: number; height: number } {
  return {
    width: all.reduce((most, it) => Math.max(most, it.x + it.width), 0),
    height: all.reduce((most, it) => Math.max(most, it.y + it.height), 0),
  };
}
