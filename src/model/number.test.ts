import { expect, it } from 'vitest';
import { formatJson, parseJson } from './json.js';
import { numberOf } from './number.js';
import { ExactNumber } from './value.js';

it.each([
  ['42', 42],
  ['-0', 0],
  ['1.50', 1.5],
  ['1e3', 1000],
  ['0.1', 0.1],
  ['9007199254740991', 9007199254740991],
  ['9007199254740993', new ExactNumber('9007199254740993')],
  ['1e21', new ExactNumber('1000000000000000000000')],
  ['0.10000000000000000001', new ExactNumber('0.10000000000000000001')],
  ['1e999999999', new ExactNumber('1e999999999')],
  ['', undefined],
  ['0x10', undefined],
])('reads %j in its one form', (text, expected) => {
  expect(numberOf(text)).toEqual(expected);
});

it.each([
  '{"a":[9007199254740993,"9007199254740993",0.30000000000000000004]}',
  '{"__proto__":{"quoted \\" 12345678901234567890":12345678901234567890}}',
  '[1,true,null,{}]',
])('carries %s through JSON unchanged', (text) => {
  expect(formatJson(parseJson(text))).toBe(text);
});

it('indents exact numbers as it does others', () => {
  const indented = JSON.stringify({ a: [1, {}], b: [] }, null, 2);
  const exact = formatJson({ a: [new ExactNumber('1'), {}], b: [] }, 2);
  expect(exact).toBe(indented);
});
