import { describe, expect, it } from 'vitest';
import { pythonText } from './python-text.js';
import { conceal } from './secret.js';
import { ExactNumber, Literal, type Value } from './value.js';

describe('pythonText', () => {
  it.each<[Value, string]>([
    ["it's", "it's"],
    [[null, true, 1.5], '[None, True, 1.5]'],
    [{ a: ["it's", 'a"\'b', 'é\n\x7f'] }, String.raw`{'a': ["it's", 'a"\'b', 'é\n\x7f']}`],
    [0.00001, '1e-05'],
    [new Literal('float', 1.1, '1.10'), '1.1'],
    [new Literal('float', 1000, '1.0e+3'), '1000.0'],
    [new Literal('float', new ExactNumber('10000000000000000'), '1.0e+16'), '1e+16'],
    [new Literal('float', Infinity, '.inf'), 'inf'],
    [new Literal('integer', 420, '0644'), '420'],
    [new Literal('boolean', false, 'no'), 'False'],
    [new ExactNumber('9007199254740993'), '9007199254740993'],
    [[conceal('hunter2')], '[(sensitive value)]'],
  ])('writes %j as %s', (value, expected) => {
    expect(pythonText(value)).toBe(expected);
  });
});
