import { reversed } from '../model/graph.js';
import { groupBy } from '../model/grouping.js';
import type { OutlineNode } from '../model/outline.js';
import {
  fatesByGravity,
  type Picture,
  type PicturedFinding,
  type PicturedResource,
} from '../model/picture.js';
import { button, counts, countsText, element, longList, painted, sign } from './elements.js';
import { briefAddress, compareNames } from './names.js';
import type { Page, Subject } from './subject.js';

export interface Jumps {
  toResource(resource: PicturedResource): void;
  toNode(node: OutlineNode): void;
  toOverview(): void;
}

const [mostSingle, mostShared] = [20, 8];

/** Tells of what has been picked or, until something is, of the whole. */
export class Panel {
  readonly element = element('aside', { ariaLabel: 'Details', tabIndex: -1 });
  readonly #picture: Picture;
  readonly #page: Page;
  readonly #jumps: Jumps;
  readonly #nodes: ReadonlyMap<string, OutlineNode>;
  readonly #byAddress: ReadonlyMap<string, PicturedResource>;
  readonly #usersOf: (name: string) => Iterable<string>;

  constructor(picture: Picture, page: Page, jumps: Jumps) {
    [this.#picture, this.#page, this.#jumps] = [picture, page, jumps];
    this.#nodes = new Map(picture.nodes.map((it) => [it.name, it]));
    this.#byAddress = new Map(picture.resources.map((it) => [it.address, it]));
    this.#usersOf = reversed(this.#nodes.keys(), (name) => this.#nodes.get(name)?.needs ?? []);
  }

  showOverview(resources: readonly PicturedResource[], isWhole: boolean): void {
    const { isState, findings, sections } = this.#picture;
    const isLoss = ({ fate }: PicturedResource): boolean => fate === 'delete' || fate === 'replace';
    const rest = resources.filter((it) => !isLoss(it) && (isState || it.fate !== 'unchanged'));
    this.#fill(
      element('h2', {}, isWhole ? 'Overview' : 'What matches'),
      ...this.#resources('Deletions and replacements', resources.filter(isLoss)),
      ...this.#findings(isWhole ? findings : this.#page.findingsOf(resources)),
      ...(isWhole ? sections : []).flatMap(({ title, lines }) => [heading(title), painted(lines)]),
      ...this.#resources(isState ? 'Resources' : 'Changes', rest),
    );
  }

  show({ title, node, resource, resources }: Subject): void {
    const others = resources.filter((it) => it !== resource);
    const owner = node ?? this.#nodes.get(resource?.node ?? '');
    const fate = resource && !this.#picture.isState && resource.fate;
    this.#fill(
      button('link back', () => this.#jumps.toOverview(), 'Overview'),
      element('h2', {}, resource?.address ?? title),
      element(
        'p',
        { className: 'faint' },
        fate && element('span', { className: `chip ${fate}` }, sign(fate), fate),
        node?.type ?? resource?.type,
      ),
      ...(resource?.lines.length ? [painted(resource.lines)] : []),
      ...(resource ? [] : sharedChanges(resources)),
      ...this.#findings(this.#page.findingsOf(resources)),
      ...this.#resources(resource ? 'Inside it' : 'Resources', others),
      ...this.#neighbours('Needs', owner?.needs ?? []),
      ...this.#neighbours('Needed by', owner ? [...this.#usersOf(owner.name)] : []),
    );
  }

  /** The focus stays in the panel when the button that had it is gone. */
  #fill(...parts: readonly Node[]): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(...parts);
    this.element.scrollTop = 0;
    if (hadFocus) this.element.focus();
  }

  /** In a long list, a node with several resources has one entry. */
  #resources(title: string, resources: readonly PicturedResource[]): Node[] {
    const gravity = ({ fate }: PicturedResource): number => fatesByGravity.indexOf(fate);
    const sorted = resources.toSorted(
      (a, b) => gravity(a) - gravity(b) || compareNames(a.address, b.address),
    );
    const byNode = [...groupBy(sorted, ({ node }) => node).values()];
    const groups =
      sorted.length > mostSingle && byNode.length > 1 ? byNode : sorted.map((it) => [it]);
    return listed(title, groups, (group) => this.#entry(group), sorted.length);
  }

  #entry(resources: readonly PicturedResource[]): Node {
    const [first] = resources;
    if (!first) return element('span', {});
    const isOne = resources.length === 1;
    const title = briefAddress(isOne ? first.address : first.node);
    const node = this.#nodes.get(first.node);
    const jump = (): void =>
      isOne ? this.#jumps.toResource(first) : this.show({ title, node, resources });
    const entry = button('entry', jump, sign(first.fate), title, !isOne && counts(resources));
    return Object.assign(entry, { ariaLabel: `${title}, ${countsText(resources)}` });
  }

  #findings(findings: readonly PicturedFinding[]): Node[] {
    return listed('Findings', findings, ({ address, lines }) => {
      const resource = this.#byAddress.get(address);
      const text = painted(lines);
      return resource ? button('finding', () => this.#jumps.toResource(resource), text) : text;
    });
  }

  #neighbours(title: string, names: readonly string[]): Node[] {
    const nodes = names.flatMap((name) => this.#nodes.get(name) ?? []);
    return listed(title, nodes, (it) => button('entry', () => this.#jumps.toNode(it), it.label));
  }
}

/** What several resources have in common is shown once. Where few do, each has to be picked. */
function sharedChanges(resources: readonly PicturedResource[]): Node[] {
  const told = resources.filter(({ lines }) => lines.length > 0);
  const groups = [...groupBy(told, ({ fate, lines }) => [fate, ...lines].join('\n')).values()];
  return (groups.length > mostShared ? [] : groups).flatMap(([first, ...rest]) => {
    if (!first) return [];
    const others = rest.length > 0 ? ` and ${rest.length} alike` : '';
    const title = element('h3', {}, sign(first.fate), ` ${briefAddress(first.address)}${others}`);
    return [title, painted(first.lines)];
  });
}

function heading(title: string): HTMLElement {
  return element('h3', {}, title);
}

function listed<T>(
  title: string,
  items: readonly T[],
  show: (item: T) => Node,
  count = items.length,
): Node[] {
  return items.length === 0 ? [] : [heading(`${title} (${count})`), longList(items, show)];
}
