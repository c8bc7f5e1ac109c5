import { groupBy } from '../model/grouping.js';
import type { OutlineNode } from '../model/outline.js';
import { tally, type Fate, type Picture } from '../model/picture.js';
import { printable } from './style.js';

export type DiagramFormat = 'mermaid' | 'dot';

/** A node under an id of our own, so that no name is ever read as syntax. */
interface Shape {
  readonly id: string;
  readonly lines: readonly string[];
  readonly fate: Fate | undefined;
  readonly inside: readonly Shape[];
}

type Edge = readonly [from: string, to: string];

const fills: Partial<Record<Fate, string>> = {
  delete: '#ffd7d5',
  replace: '#eddeff',
  update: '#fff1b3',
  create: '#c9f2d4',
  drifted: '#ffdfb6',
};

/** An arrow leads from a node to one that it needs. One that contains others has a frame around them. */
export function diagramOf(
  { nodes, resources }: Pick<Picture, 'nodes' | 'resources'>,
  format: DiagramFormat,
): string {
  const ids = new Map(nodes.map(({ name }, index) => [name, `n${index}`]));
  const contents = groupBy(nodes, ({ parent }) => parent);
  const owned = groupBy(resources, ({ node }) => node);
  const shapeOf = ({ name, label, type }: OutlineNode): Shape => {
    const changes = tally(owned.get(name) ?? []).filter(([fate]) => fate !== 'unchanged');
    const counts = changes.map(([fate, count]) => (count > 1 ? `${fate} ${count}` : fate));
    return {
      id: ids.get(name) ?? '',
      lines: [label, type, counts.join(', ')].filter(Boolean).map(printable),
      fate: changes[0]?.[0],
      inside: (contents.get(name) ?? []).map(shapeOf),
    };
  };
  const shapes = (contents.get(undefined) ?? []).map(shapeOf);
  const edges = nodes.flatMap(({ name, needs }) =>
    needs.map((need): Edge => [ids.get(name) ?? '', ids.get(need) ?? '']),
  );
  return `${(format === 'dot' ? dotLines : mermaidLines)(shapes, edges).join('\n')}\n`;
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function mermaidLines(shapes: readonly Shape[], edges: readonly Edge[]): string[] {
  const linesOf = ({ id, lines, fate, inside }: Shape): string[] => {
    const fill = fate && fills[fate];
    const style = fill ? [`style ${id} fill:${fill},color:#000`] : [];
    const texts = lines.map(mermaidText);
    if (inside.length === 0) return [`${id}["${texts.join('<br>')}"]`, ...style];
    const frame = `subgraph ${id}["${texts.join(' · ')}"]`;
    return [frame, ...indented(inside.flatMap(linesOf)), 'end', ...style];
  };
  const arrows = edges.map(([from, to]) => `${from} --> ${to}`);
  return ['flowchart RL', ...indented([...shapes.flatMap(linesOf), ...arrows])];
}

/**
 * A label is read as Markdown, HTML and more, so all is a character code but for letters and digits,
 * and the marks that mean nothing between two of those.
 */
function mermaidText(text: string): string {
  return text.replace(
    /(?<=[A-Za-z0-9])(?:[._]|, | )(?=[A-Za-z0-9])|([^A-Za-z0-9])/gu,
    (plain, other: string | undefined) => (other ? `#${other.codePointAt(0)};` : plain),
  );
}

function dotLines(shapes: readonly Shape[], edges: readonly Edge[]): string[] {
  const linesOf = ({ id, lines, fate, inside }: Shape): string[] => {
    const fill = (fate && fills[fate]) ?? 'white';
    const node = `${id} [label="${lines.map(dotText).join('\\n')}", fillcolor="${fill}"];`;
    if (inside.length === 0) return [node];
    return [`subgraph cluster_${id} {`, ...indented([node, ...inside.flatMap(linesOf)]), '}'];
  };
  const settings = [
    'graph [rankdir=RL, style=rounded, color=gray];',
    'node [shape=box, style="rounded,filled", fontname="sans-serif"];',
  ];
  const arrows = edges.map(([from, to]) => `${from} -> ${to};`);
  return ['digraph {', ...indented([...settings, ...shapes.flatMap(linesOf), ...arrows]), '}'];
}

/** Graphviz reads backslash codes and HTML's entities in a label. */
function dotText(text: string): string {
  return text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
}
