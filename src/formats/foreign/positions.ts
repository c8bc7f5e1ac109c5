import type { Path } from '../../model/path.js';

interface Child {
  /** Where its key is, or the item itself in a list. */
  readonly start: number;
  readonly value: number;
}

/** Finds places in valid JSON text. Each list or map is scanned once, when first entered. */
export class JsonPositions {
  readonly #text: string;
  readonly #children = new Map<number, ReadonlyMap<string, Child>>();
  #lineStarts: readonly number[] | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  offsetOf(path: Path): number {
    const start = Math.max(0, this.#text.search(/\S/));
    let place: Child = { start, value: start };
    for (const step of path) {
      const children = this.#children.get(place.value) ?? childrenAt(this.#text, place.value);
      this.#children.set(place.value, children);
      const child = children.get(String(step));
      if (!child) break;
      place = child;
    }
    return place.start;
  }

  lineAndColumn(offset: number): { line: number; column: number } {
    this.#lineStarts ??= [0, ...Array.from(this.#text.matchAll(/\n/g), ({ index }) => index + 1)];
    const starts = this.#lineStarts;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }
}

function childrenAt(text: string, opening: number): Map<string, Child> {
  const children = new Map<string, Child>();
  const isList = text[opening] === '[';
  if (!isList && text[opening] !== '{') return children;

  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s"{}[\],:]+/g;
  tokens.lastIndex = opening + 1;
  let depth = 0;
  let key: RegExpExecArray | undefined;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    const { 0: spelling, index } = token;
    if (spelling === '}' || spelling === ']') {
      if (--depth < 0) break;
      continue;
    }
    if (depth === 0) {
      if (isList) children.set(String(children.size), { start: index, value: index });
      else if (key) children.set(JSON.parse(key[0]) as string, { start: key.index, value: index });
      key = key ? undefined : token;
    }
    if (spelling === '{' || spelling === '[') depth++;
  }
  return children;
}
