import { expect, it } from 'vitest';
import { cleanText } from './names.js';

it.each([
  ['has underscores and capitals', 'Web_Server_1', 'web-server-1'],
  ['has other signs', "a.b ['c']", 'abc'],
  ['starts with no letter', '1st', 'a1st'],
  ['ends in dashes', 'web__', 'web'],
  ['is too long', `${'a'.repeat(70)}_x1y2z3`, `${'a'.repeat(57)}x1y2z3`],
])('cleans a name that %s', (_, text, name) => {
  expect(cleanText(text)).toBe(name);
});
