import type { ExpressionMap } from '../../model/expression.js';
import { pythonText } from '../../model/python-text.js';
import { isKnown, reveal } from '../../model/secret.js';
import { member, type ValueMap } from '../../model/value.js';
import { peek } from '../written/preview.js';

/**
 * Numbers the items of a list that has no names, such as a firewall's rules, so that an edit is an
 * update and an insertion disturbs nothing. An item keeps the number of the stored one that it
 * equals, or else takes that of one which no item equals. `stored` has the inputs by number.
 */
export function numberItems(
  items: readonly ExpressionMap[],
  stored: ReadonlyMap<number, ValueMap>,
): number[] {
  const free = new Map([...stored].toSorted(([a], [b]) => a - b));
  const numbers = new Map<number, number>();
  const texts = items.map(knownTexts);
  const unknowns = items.map(
    (item) => Object.values(item).filter((it) => !isKnown(peek(it))).length,
  );
  // An item of which less is known agrees with more, and so chooses later.
  const order = [...items.keys()].toSorted((a, b) => (unknowns[a] ?? 0) - (unknowns[b] ?? 0));
  const pair = (fits: (index: number, inputs: ValueMap) => boolean): void => {
    for (const index of order) {
      if (numbers.has(index)) continue;
      for (const [number, inputs] of free) {
        if (!fits(index, inputs)) continue;
        numbers.set(index, number);
        free.delete(number);
        break;
      }
    }
  };
  const hasSameKeys = (index: number, inputs: ValueMap): boolean =>
    keysOf(items[index] ?? {}) === keysOf(inputs);
  const agrees = (index: number, inputs: ValueMap): boolean =>
    hasSameKeys(index, inputs) &&
    (texts[index] ?? []).every(([key, text]) => textOf(inputs, key) === text);
  pair(agrees);
  pair(hasSameKeys);

  let next = Math.max(-1, ...stored.keys());
  return items.map((_, index) => numbers.get(index) ?? ++next);
}

function knownTexts(item: ExpressionMap): [string, string][] {
  return Object.entries(item).flatMap(([key, expression]) => {
    const value = peek(expression);
    return isKnown(value) ? [[key, pythonText(value)]] : [];
  });
}

function textOf(inputs: ValueMap, key: string): string {
  return pythonText(reveal(member(inputs, key) ?? null).value);
}

function keysOf(inputs: ExpressionMap): string {
  return Object.keys(inputs)
    .filter((key) => peek(inputs[key] ?? null) !== null)
    .toSorted()
    .join();
}
