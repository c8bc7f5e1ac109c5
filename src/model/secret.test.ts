import { inspect } from 'node:util';
import { expect, it } from 'vitest';
import { valueAt } from './path.js';
import { Redactor } from './redaction.js';
import { conceal, concealAt, holdsSecret, lift, reveal } from './secret.js';
import { unknown, type Value } from './value.js';

it('prints no content, however it is printed', () => {
  const secret = conceal('hunter2');
  expect(
    [String(secret), JSON.stringify([secret]), inspect(secret, { showHidden: true })].join(),
  ).not.toContain('hunter2');
});

it('comes off with its paths, and goes back on', () => {
  const { value, paths } = reveal({ a: [1, conceal({ b: conceal(2) })], c: 3 });
  expect([value, paths]).toEqual([{ a: [1, { b: 2 }], c: 3 }, [['a', 1]]]);
  expect(reveal(concealAt(value, [...paths, ['absent'], ['c', 'deeper']])).paths).toEqual(paths);
});

it('covers all that lies inside it, but hides nothing when null', () => {
  expect(holdsSecret(valueAt(conceal({ a: [1] }), ['a', 0]) ?? null)).toBe(true);
  expect(holdsSecret({ a: conceal(null) })).toBe(false);
});

it.each<[Value[], Value, boolean]>([
  [[1, 2], 2, false],
  [[1, [conceal(2)]], 2, true],
  [[{ a: unknown }], unknown, false],
  [[conceal(unknown), 1], unknown, true],
])('spreads through a lifted function of %j', (args, expected, isSecret) => {
  const { value, paths } = reveal(lift(args, ({ length }) => length));
  expect([value, paths.length > 0]).toEqual([expected, isSecret]);
});

it.each([
  ['pässword "x"', 'a pässword "x" b'],
  ['pässword "x"', 'a p\\u00e4ssword \\"x\\" b'],
  ['pass word&more', 'a pass+word%26more b'],
  ['password', 'a cGFzc3dvcmQ= b'],
  ['first line\nsecond line\n', 'a second line b'],
  ['abab', 'a ababab b'],
])('redacts %j from %j', (secret, text) => {
  const redactor = new Redactor();
  redactor.learn({ nested: [conceal(secret)], open: 'a' });
  expect(redactor.redact(text)).toBe('a (sensitive value) b');
});
