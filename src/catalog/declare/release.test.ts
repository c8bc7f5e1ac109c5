import { expect, test } from 'vitest';
import { predates } from './release.js';

test.each([
  ['2.14.7', true],
  ['v2.0', true],
  ['1.3m5', true],
  ['1.5.1.2', true],
  ['==2.9', true],
  ['== 2.*', true],
  ['<3', true],
  ['<=2.99', true],
  ['~=2.14', true],
  ['>=2.5, <3.0.0', true],
  ['3', false],
  ['3.0.0', false],
  ['10.0', false],
  ['==3.*', false],
  ['<=3', false],
  ['<3.1', false],
  ['~=3.0', false],
  ['>=2.5', false],
  ['>1', false],
  ['!=2.5', false],
  ['master', false],
  ['2ec207b0fdba', false],
  ['', false],
  [undefined, false],
])('whether %s admits only releases before 3.0 is %s', (request, expected) => {
  expect(predates(request, '3.0')).toBe(expected);
});
