import { describe, expect, it } from 'vitest';
import { keepPrior } from './ignored-changes.js';
import type { Path } from './path.js';
import { conceal, reveal } from './secret.js';
import { unknown, type Value } from './value.js';

describe('keepPrior', () => {
  it.each<[string, Path, Value, Value, Value]>([
    ['keeps a whole value', [], 2, 1, 1],
    ['keeps it in the place of an unknown', [], unknown, 1, 1],
    ['keeps one key', ['a'], { a: 2, b: 2 }, { a: 1, b: 1 }, { a: 1, b: 2 }],
    ['adds a key that the inputs lack', ['a'], null, { a: 1 }, { a: 1 }],
    ['removes a key that the prior lacks', ['a'], { a: 2, b: 2 }, {}, { b: 2 }],
    ['leaves a map unset that had only that key', ['a'], { a: 2 }, null, null],
    ['leaves an unknown map unknown', ['a'], unknown, { a: 1 }, unknown],
    ['keeps one item', [1], [2, 2], [1, 1], [2, 1]],
    ['does not bring a removed item back', [1], [2], [1, 1], [2]],
    ['does not touch a new item', [0, 'a'], [{ a: 2 }], [], [{ a: 2 }]],
  ])('%s', (_, path, given, prior, expected) => {
    expect(keepPrior({ it: given }, { it: prior }, [['it', ...path]])).toEqual({ it: expected });
  });

  it('keeps everything for the empty path', () => {
    expect(keepPrior({ a: 2, b: 2 }, { a: 1 }, [[]])).toEqual({ a: 1 });
  });

  it("takes the prior's secrecy only along with its value", () => {
    const prior = { a: conceal(1), b: conceal(1), c: 1 };
    expect(reveal(keepPrior({ a: 2, b: 2, c: conceal(2) }, prior, [['a']]))).toEqual({
      value: { a: 1, b: 2, c: 2 },
      paths: [['a'], ['c']],
    });
  });
});
