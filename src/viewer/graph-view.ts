import type { Outline } from '../model/outline.js';
import type { PicturedResource } from '../model/picture.js';
import { drawArrows } from './arrows.js';
import { boxesOf, fateOf, openAtFirst, trailsOf, type Box } from './boxes.js';
import { button, counts, countsText, element, sign } from './elements.js';
import { moveByArrows } from './keyboard.js';
import { layOut } from './layout.js';
import { linksOf, type Link } from './links.js';
import type { Page } from './subject.js';

const margin = 24;
/** Below this a label cannot be read, so a graph that needs less scrolls. */
const leastFit = 0.7;

/** The topology as boxes and arrows. */
export class GraphView {
  readonly element: HTMLElement;
  readonly #page: Page;
  readonly #sheet = element('div', { className: 'sheet' });
  readonly #scroller = element('div', { className: 'scroller' }, this.#sheet);
  readonly #resetTabStop = moveByArrows(this.#sheet, '.card');
  #boxes: readonly Box[] = [];
  #trails = new Map<Box, readonly Box[]>();
  #open = new Set<string>();
  #cards = new Map<Box, HTMLElement>();
  #arrows = new Map<Link, SVGElement>();
  #picked: Box | undefined;
  #size = { width: 1, height: 1 };
  #scale = 1;

  constructor(page: Page) {
    this.#page = page;
    const tool = (label: string, text: string, act: () => void): HTMLElement =>
      Object.assign(button('', act, text), { ariaLabel: label, title: label });
    const tools = element(
      'div',
      { className: 'zoom' },
      tool('Zoom out', '−', () => this.#zoom(this.#scale / 1.25)),
      tool('Zoom in', '+', () => this.#zoom(this.#scale * 1.25)),
      tool('Fit', 'Fit', () => this.#zoom(this.#fitting)),
    );
    this.element = element(
      'section',
      { className: 'graph', ariaLabel: 'Graph' },
      this.#scroller,
      tools,
    );
  }

  show(nodes: Outline, resources: readonly PicturedResource[], isWhole: boolean): void {
    this.#boxes = boxesOf(nodes, resources, isWhole);
    this.#trails = trailsOf(this.#boxes);
    this.#open = openAtFirst(this.#boxes);
    this.#picked = undefined;
    this.#draw();
    const width = (this.#scroller.clientWidth - 2 * margin) / this.#size.width;
    this.#zoom(Math.max(Math.min(width, 1), leastFit));
  }

  /** Opens whatever hides the first box that matches, and brings it into view. */
  reveal(matches: (box: Box) => boolean): void {
    this.#picked = [...this.#trails.keys()].find(matches);
    const trail = (this.#picked && this.#trails.get(this.#picked)) ?? [];
    for (const { id } of trail.slice(0, -1)) this.#open.add(id);
    this.#draw();
    const card = this.#picked && this.#cards.get(this.#picked);
    card?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  get #fitting(): number {
    const { clientWidth, clientHeight } = this.#scroller;
    const { width, height } = this.#size;
    return Math.min((clientWidth - 2 * margin) / width, (clientHeight - 2 * margin) / height, 1);
  }

  #zoom(scale: number): void {
    this.#scale = Math.min(Math.max(scale, 0.1), 2);
    this.#sheet.style.zoom = String(this.#scale);
  }

  #draw(): void {
    const links = linksOf(this.#trails, this.#open);
    const layout = layOut(this.#boxes, links, this.#open, this.#scroller.clientWidth - 2 * margin);
    const { image, arrows } = drawArrows(layout);
    this.#cards = new Map([...layout.places.keys()].map((box) => [box, this.#card(box)]));
    const frames = [...layout.places].map(([box, { x, y, width, height }]) => {
      const className = this.#open.has(box.id) ? 'frame' : 'place';
      const frame = element('div', { className }, this.#cards.get(box));
      frame.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
      return frame;
    });
    const nothing = frames.length === 0 && element('p', { className: 'faint' }, 'Nothing to show.');
    this.#sheet.replaceChildren(nothing || image, ...frames);
    Object.assign(this.#sheet.style, {
      width: `${layout.width || 200}px`,
      height: `${layout.height}px`,
    });
    [this.#size, this.#arrows] = [layout, arrows];
    this.#resetTabStop();
    this.#mark();
  }

  #card(box: Box): HTMLElement {
    const { label, caption, resource, resources, children } = box;
    const isOpen = this.#open.has(box.id);
    const fate = (isOpen ? resource?.fate : fateOf(box)) ?? 'unchanged';
    const findings = this.#page.findingsOf(isOpen ? (resource ? [resource] : []) : resources);
    const flag = findings.find(({ standing }) => standing !== 'waived')?.standing;
    const foldSign = element('span', { className: 'sign', ariaHidden: 'true' }, isOpen ? '▾' : '▸');
    const card = button(
      `card ${fate}${children.length > 0 && !isOpen ? ' folded' : ''}`,
      () => this.#press(box),
      children.length > 0 ? foldSign : resource && sign(fate),
      element('span', { className: 'label' }, label),
      element('span', { className: 'caption' }, children.length > 0 && counts(resources), caption),
      flag && element('span', { className: `flag ${flag}` }, '!'),
    );
    card.title = [label, caption].join('\n');
    card.ariaLabel = [label, caption, countsText(resources), flag].filter(Boolean).join(', ');
    if (children.length > 0) card.ariaExpanded = String(isOpen);
    return card;
  }

  /** A press picks a box, and opens one that is folded. A second press folds it again. */
  #press(box: Box): void {
    const wasPicked = this.#picked === box;
    this.#picked = box;
    this.#page.pick({ ...box, title: box.label });
    if (box.children.length === 0 || (this.#open.has(box.id) && !wasPicked)) {
      this.#mark();
      return;
    }
    if (!this.#open.delete(box.id)) this.#open.add(box.id);
    this.#draw();
    const card = this.#cards.get(box);
    card?.parentElement?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    card?.focus();
  }

  #mark(): void {
    for (const [box, card] of this.#cards) card.ariaCurrent = box === this.#picked ? 'true' : null;
    for (const [{ from, to }, arrow] of this.#arrows) {
      arrow.classList.toggle('near', [from.at(-1), to.at(-1)].includes(this.#picked));
    }
  }
}
