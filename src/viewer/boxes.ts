import { groupBy } from '../model/grouping.js';
import type { Outline, OutlineNode } from '../model/outline.js';
import { tally, type Fate, type PicturedResource } from '../model/picture.js';
import { briefType, compareNames } from './names.js';

/** A node, a resource, or many of either folded into one. */
export interface Box {
  /** The same for as long as the filters are. */
  readonly id: string;
  readonly label: string;
  readonly caption: string;
  readonly node?: OutlineNode;
  /** What it stands for itself, if that is one resource. */
  readonly resource?: PicturedResource;
  /** All that is in it, at any depth. */
  readonly resources: readonly PicturedResource[];
  readonly children: readonly Box[];
  /** Whether its children are other nodes, and not its own instances or its like. */
  readonly isContainer?: boolean;
}

/** More boxes than this side by side are folded by what they have in common. */
const mostLoose = 30;
const pageSize = 24;
/** How many boxes the first view may have, and up to how many it opens what does not change. */
const [mostShown, mostQuiet] = [60, 20];

/** The outermost boxes. With `keepsEmpty`, nodes that have no resources are among them. */
export function boxesOf(
  nodes: Outline,
  resources: readonly PicturedResource[],
  keepsEmpty: boolean,
): Box[] {
  const contents = groupBy(nodes, ({ parent }) => parent);
  const owned = groupBy(resources, ({ node }) => node);
  const boxesIn = (parent: string | undefined): Box[] =>
    (contents.get(parent) ?? []).flatMap((node) => {
      const [own = [], inner] = [owned.get(node.name), boxesIn(node.name)];
      return own.length + inner.length > 0 || keepsEmpty ? [nodeBox(node, own, inner)] : [];
    });
  return gathered('', boxesIn(undefined));
}

function nodeBox(node: OutlineNode, own: readonly PicturedResource[], inner: readonly Box[]): Box {
  const id = `node ${node.name}`;
  const box = { id, label: node.label, caption: briefType(node.type), node };
  const parts =
    own.length > 1
      ? gathered(
          id,
          own.map((it, at) => resourceBox(node, it, at)),
        )
      : [];
  const resource = own.length === 1 ? own[0] : undefined;
  if (inner.length === 0) return { ...box, resource, resources: own, children: parts };
  const itself = parts.length > 0 ? [folded(`${id} itself`, node.label, 'itself', parts)] : [];
  return {
    ...box,
    resource,
    resources: [...own, ...inner.flatMap((it) => it.resources)],
    children: [...itself, ...gathered(id, inner)],
    isContainer: true,
  };
}

function resourceBox(node: OutlineNode, resource: PicturedResource, index: number): Box {
  const { address, type, cluster } = resource;
  const label = /\["?(.*?)"?\]$/s.exec(address)?.[1] ?? address.slice(address.lastIndexOf('.') + 1);
  return {
    id: `resource ${index} of ${node.name}`,
    label: cluster && !label.includes(cluster) ? `${cluster}/${label}` : label,
    caption: type,
    resource,
    resources: [resource],
    children: [],
  };
}

export function fateOf({ resources }: Box): Fate | undefined {
  return tally(resources)[0]?.[0];
}

function folded(id: string, label: string, caption: string, children: readonly Box[]): Box {
  return { id, label, caption, resources: children.flatMap((it) => it.resources), children };
}

/** From the closest likeness to the loosest. Nodes with the same needs leave the graph's shape as it is. */
const likenesses: readonly ((box: Box) => string)[] = [
  ({ caption, node }) => JSON.stringify([caption, node?.app, node?.needs.toSorted()]),
  ({ caption }) => caption,
  () => '',
];

/**
 * Folds the largest groups, and no more than it must. What changes is never folded together with
 * what does not, so a lone deletion stands out.
 */
function gathered(id: string, boxes: readonly Box[]): Box[] {
  let best = [...boxes];
  for (const likeness of likenesses) {
    if (best.length <= (likeness === likenesses[0] ? mostLoose : mostShown)) break;
    const keys = new Map(boxes.map((box) => [box, `${id} ${fateOf(box)} ${likeness(box)}`]));
    const groups = groupBy(boxes, (box) => keys.get(box) ?? '');
    let count = boxes.length;
    const chosen = new Set<string>();
    // Unlike nodes, a node's resources have no arrows to show.
    const enough = boxes[0]?.node ? mostLoose : 0;
    for (const [key, { length }] of [...groups].toSorted((a, b) => b[1].length - a[1].length)) {
      if (count <= enough || length <= 3) break;
      chosen.add(key);
      count -= length - 1;
    }
    best = [...groups].flatMap(([key, group]) => (chosen.has(key) ? bundle(key, group) : group));
  }
  return best;
}

/** It is named by how its members' names start, or else by their type. */
function bundle(id: string, members: readonly Box[]): Box {
  const start = members
    .map(({ label }) => label)
    .reduce((common, label) => {
      const length = Array.from(common).findIndex((character, at) => label[at] !== character);
      return length < 0 ? common : common.slice(0, length);
    });
  const types = new Set(members.map(({ caption }) => caption));
  const type = types.size === 1 ? [...types].join() : `${types.size} types`;
  const children = paged(id, members);
  return start.length > 2
    ? folded(id, `${start}…`, type, children)
    : folded(id, type, '', children);
}

function paged(id: string, boxes: readonly Box[]): readonly Box[] {
  if (boxes.length <= mostLoose) return boxes;
  const size = pageSize ** (Math.ceil(Math.log(boxes.length) / Math.log(pageSize)) - 1);
  const sorted = boxes.toSorted((a, b) => compareNames(a.label, b.label));
  return [...groupBy(sorted.entries(), ([index]) => Math.floor(index / size))].map(
    ([page, entries]) => {
      const members = entries.map(([, box]) => box);
      const label = `${members[0]?.label} … ${members.at(-1)?.label}`;
      return folded(`${id} ${page}`, label, '', paged(`${id} ${page}`, members));
    },
  );
}

/** The ids of the boxes that are open at first: containers, those with changes first, while there is room. */
export function openAtFirst(boxes: readonly Box[]): Set<string> {
  const open = new Set<string>();
  let shown = boxes.length;
  const isQuiet = (box: Box): number => Number((fateOf(box) ?? 'unchanged') === 'unchanged');
  for (let level = boxes; level.length > 0;) {
    const opened = level
      .toSorted((a, b) => isQuiet(a) - isQuiet(b))
      .filter((box) => {
        const { isContainer, children } = box;
        const isWanted = isContainer || (shown === 1 && children.length > 0);
        if (!isWanted || shown + children.length > (isQuiet(box) ? mostQuiet : mostShown))
          return false;
        shown += children.length;
        return true;
      });
    for (const { id } of opened) open.add(id);
    level = opened.flatMap(({ children }) => children);
  }
  return open;
}

/** For each box, the boxes from the outermost down to it. */
export function trailsOf(boxes: readonly Box[]): Map<Box, readonly Box[]> {
  const trails = new Map<Box, readonly Box[]>(boxes.map((box) => [box, [box]]));
  for (const [box, trail] of trails) {
    for (const child of box.children) trails.set(child, [...trail, child]);
  }
  return trails;
}
