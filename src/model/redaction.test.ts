import { expect, it } from 'vitest';
import { Redactor } from './redaction.js';
import { conceal } from './secret.js';

it.each([
  'a<b>&c é"d',
  String.raw`a<b>&c é\"d`,
  String.raw`a<b>&c \u00e9\"d`,
  String.raw`a\u003cb\u003e\u0026c é\"d`,
  'a%3Cb%3E%26c%20%C3%A9%22d',
  'a%3Cb%3E%26c+%C3%A9%22d',
])('hides a secret that is spelt %s', (spelling) => {
  const redactor = new Redactor();
  redactor.learn(conceal('a<b>&c é"d'));
  expect(redactor.redact(`(${spelling})`)).toBe('((sensitive value))');
});
