import { tally, type Fate, type Picture, type PicturedResource } from '../model/picture.js';
import { button, element, sign } from './elements.js';
import type { Page } from './subject.js';

/** The search field, and the legend, each entry of which is a filter. */
export class Filters {
  readonly element: HTMLElement;
  readonly search = element('input', {
    type: 'search',
    placeholder: 'Search  /',
    ariaLabel: 'Search',
  });
  readonly #cluster = element('select', { ariaLabel: 'Cluster' });
  readonly #chips = new Map<Fate | 'findings', HTMLElement>();
  readonly #picture: Picture;
  readonly #page: Page;

  constructor(picture: Picture, page: Page, onChange: () => void) {
    [this.#picture, this.#page] = [picture, page];
    const { resources, isState } = picture;
    const addChip = (key: Fate | 'findings', mark: Node, count: number): void => {
      const toggle = (): void => {
        chip.ariaPressed = String(chip.ariaPressed !== 'true');
        onChange();
      };
      const chip = button(`chip ${key}`, toggle, mark, `${key} `, element('b', {}, String(count)));
      this.#chips.set(key, Object.assign(chip, { ariaPressed: 'false', title: 'Show only these' }));
    };
    for (const [fate, count] of isState ? [] : tally(resources)) addChip(fate, sign(fate), count);
    const found = page.findingsOf(resources).length;
    if (found > 0) addChip('findings', element('span', { className: 'sign' }, '!'), found);

    const clusters = [...new Set(resources.flatMap(({ cluster }) => cluster ?? []))].toSorted();
    this.#cluster.append(
      new Option('All clusters', ''),
      ...clusters.map((it) => new Option(it, it)),
    );
    this.#cluster.hidden = clusters.length === 0;
    for (const field of [this.search, this.#cluster]) field.addEventListener('input', onChange);
    const legend = element(
      'div',
      { className: 'legend', role: 'group', ariaLabel: 'Legend' },
      ...this.#chips.values(),
    );
    this.element = element('div', { className: 'filters' }, this.search, this.#cluster, legend);
  }

  /** The resources that pass. With no filter set, that is the picture's own list. */
  get shown(): readonly PicturedResource[] {
    const { resources, nodes } = this.#picture;
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const pressed = [...this.#chips].flatMap(([key, chip]) =>
      chip.ariaPressed === 'true' ? [key] : [],
    );
    const fates = pressed.filter((key) => key !== 'findings');
    const { value: cluster } = this.#cluster;
    if (words.length + pressed.length + cluster.length === 0) return resources;
    const types = new Map(nodes.map(({ name, type }) => [name, type]));
    return resources.filter((it) => {
      const text = [it.address, types.get(it.node), ...it.lines].join('\n').toLowerCase();
      return (
        (fates.length === 0 || fates.includes(it.fate)) &&
        (cluster === '' || it.cluster === cluster) &&
        (!pressed.includes('findings') || this.#page.findingsOf([it]).length > 0) &&
        words.every((word) => text.includes(word))
      );
    });
  }

  clear(): void {
    for (const field of [this.search, this.#cluster]) field.value = '';
    for (const chip of this.#chips.values()) chip.ariaPressed = 'false';
  }
}
