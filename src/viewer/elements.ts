import { fates, tally, type Fate, type PicturedResource } from '../model/picture.js';

type Child = Node | string | false | undefined;

/** A string among the children becomes a text node. Nothing on the page is parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

export function button(className: string, onclick: () => void, ...children: readonly Child[]) {
  return element('button', { type: 'button', className, onclick }, ...children);
}

export function sign(fate: Fate): HTMLElement {
  return element(
    'span',
    { className: `sign ${fate}`, title: fate, ariaHidden: 'true' },
    fates[fate],
  );
}

/** `± 2  + 14`. */
export function counts(resources: readonly PicturedResource[]): HTMLElement {
  const parts = tally(resources).map(([fate, count]) =>
    element('span', { className: `count ${fate}` }, `${fates[fate]}${count}`),
  );
  return element('span', { className: 'counts', title: countsText(resources) }, ...parts);
}

export function countsText(resources: readonly PicturedResource[]): string {
  return tally(resources)
    .map(([fate, count]) => `${count} ${fate}`)
    .join(', ');
}

const tones = new Map([
  ['1', 'strong'],
  ['2', 'faint'],
  ['31', 'delete'],
  ['32', 'create'],
  ['33', 'update'],
  ['35', 'replace'],
  ['36', 'read'],
]);

/** Lines as a terminal would show them. */
export function painted(lines: readonly string[]): HTMLElement {
  const rows = lines.map((line) => {
    const [start = '', ...rest] = line.split('\u001b[');
    const spans = rest.map((part) => {
      const end = part.indexOf('m');
      return element(
        'span',
        { className: tones.get(part.slice(0, end)) ?? '' },
        part.slice(end + 1),
      );
    });
    return element('div', {}, start, ...spans);
  });
  return element('div', { className: 'lines' }, ...rows);
}

const pageSize = 100;

/** A list that makes its items a page at a time. */
export function longList<T>(items: readonly T[], show: (item: T) => Node): HTMLElement {
  const list = element('ul', {});
  const extend = (start: number): Element | undefined => {
    const page = items.slice(start, start + pageSize).map((it) => element('li', {}, show(it)));
    list.append(...page);
    const left = items.length - start - page.length;
    const more = button(
      'more',
      () => {
        const first = extend(start + pageSize);
        more.parentElement?.remove();
        first?.querySelector('button')?.focus();
      },
      `${left} more`,
    );
    if (left > 0) list.append(element('li', {}, more));
    return page[0];
  };
  extend(0);
  return list;
}
