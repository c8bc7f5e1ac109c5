import { expect, it } from 'vitest';
import { matches } from './pattern.js';

it.each([
  ['a.b', 'a.b', true],
  ['a.b', 'aXb', false],
  ['a.b', 'a.bc', false],
  ['*', '', true],
  ['a.*', 'a.b["x"]', true],
  ['a.b["p+c/*"]', 'a.b["p+c/0"]', true],
  ['a.b["p+c/*"]', 'a.b["p+d/0"]', false],
  ['ab*ba', 'aba', false],
  ['*b*b', 'ab', false],
  ['*b*b', 'abab', true],
])('matches %s against %s: %s', (pattern, text, expected) => {
  expect(matches(pattern, text)).toBe(expected);
});
