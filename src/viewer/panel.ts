import { reversed } from '../model/graph.js';
import type { OutlineNode } from '../model/outline.js';
import {
  fatesByGravity,
  type Picture,
  type PicturedFinding,
  type PicturedResource,
} from '../model/picture.js';
import { button, element, longList, painted, sign } from './elements.js';
import type { Page, Subject } from './subject.js';

export interface Jumps {
  toResource(resource: PicturedResource): void;
  toNode(node: OutlineNode): void;
  toOverview(): void;
}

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

  #resources(title: string, resources: readonly PicturedResource[]): Node[] {
    const gravity = ({ fate }: PicturedResource): number => fatesByGravity.indexOf(fate);
    return listed(title, resources.toSorted((a, b) => gravity(a) - gravity(b)), (it) => {
      const entry = button('entry', () => this.#jumps.toResource(it), sign(it.fate), it.address);
      return Object.assign(entry, { ariaLabel: `${it.address}, ${it.fate}` });
    });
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

function heading(title: string): HTMLElement {
  return element('h3', {}, title);
}

function listed<T>(title: string, items: readonly T[], show: (item: T) => Node): Node[] {
  return items.length === 0 ? [] : [heading(`${title} (${items.length})`), longList(items, show)];
}
