import { describe, expect, it } from 'vitest';
import { attribute, block, fieldsOf, nested } from '../../../../test/support/provider-schema.js';
import type { Path } from '../../../model/path.js';
import { unknown, type Value } from '../../../model/value.js';
import type { Field } from '../schema.js';
import { invalidPaths } from './plan-validity.js';

const text = attribute('string');
const computed = attribute('string', { computed: true });
const one = { a: text };

function check(field: Field, prior: Value, config: Value, planned: Value): Path[] {
  const sides = { prior: { it: prior }, config: { it: config }, planned: { it: planned } };
  return invalidPaths(fieldsOf({ it: field }), sides);
}

describe('a plan', () => {
  it.each<[string, Field, Value, Value, Value]>([
    ['keep the prior spelling of a value', text, 'A', 'a', 'A'],
    ['fill in an unset computed attribute', computed, null, null, unknown],
    ['leave out a write-only value', attribute('string', { writeOnly: true }), null, 'a', null],
    [
      'fill in the items of a set',
      nested('set', { a: computed }),
      null,
      [{ a: null }],
      [{ a: 'x' }],
    ],
  ])('may %s', (_, ...sides) => {
    expect(check(...sides)).toEqual([]);
  });

  it.each<[string, Field, Value, Value, Value, Path]>([
    ['change a configured value', computed, null, 'a', 'b', []],
    ['settle an unknown input', text, null, unknown, 'a', []],
    ['keep a removed value', text, 'a', null, 'a', []],
    ['add a block', block('list', one), [], [], [{ a: null }], []],
    ['drop a single block', block('single', one), null, { a: null }, null, []],
    ['make a block unknown', block('set', one), [], [], unknown, []],
    ['change a member', block('list', one), [], [{ a: 'x' }], [{ a: 'y' }], [0, 'a']],
    ['rename a key', nested('map', one), null, { x: { a: null } }, { y: { a: null } }, ['x']],
    ['shrink a nested set', nested('set', one), null, [{ a: 'x' }], [], []],
  ])('may not %s', (_, field, prior, config, planned, path) => {
    expect(check(field, prior, config, planned)).toEqual([['it', ...path]]);
  });
});
