import { describe, expect, it } from 'vitest';
import { attribute, block, schemaOf } from '../../../../test/support/provider-schema.js';
import type { Path } from '../../../model/path.js';
import { conceal } from '../../../model/secret.js';
import { unknown, type Value } from '../../../model/value.js';
import { departures } from './compatibility.js';

const schema = schemaOf({
  text: attribute('string'),
  list: attribute(['list', 'string']),
  set: attribute(['set', 'string']),
  map: attribute(['map', 'string']),
  rules: block('set', { port: attribute('number'), id: attribute('string') }),
});

const open = (port: number): Value => ({ port, id: unknown });

describe('a promised value', () => {
  it.each<[string, Value, Value]>([
    ['text', unknown, null],
    ['text', conceal('a'), 'a'],
    ['list', ['a', unknown], ['a', 'b']],
    ['set', ['b', unknown], ['a', 'b']],
    ['set', ['a', unknown], ['a']],
    [
      'rules',
      [open(1), open(2)],
      [
        { port: 2, id: 'a' },
        { port: 1, id: 'b' },
      ],
    ],
    ['rules', null, []],
  ])('of %s %j is kept by %j', (name, promised, actual) => {
    expect(departures(schema, { [name]: promised }, { [name]: actual })).toEqual([]);
  });

  it.each<[string, Value, Value, Path]>([
    ['text', 'a', unknown, []],
    ['text', null, '', []],
    ['list', ['a', 'b'], ['a', 'c'], [1]],
    ['list', [unknown], [], []],
    ['set', ['a', unknown], ['b', 'c'], []],
    ['set', [unknown], ['a', 'b'], []],
    ['set', [unknown], [], []],
    ['map', {}, { a: 'b' }, ['a']],
    ['map', conceal({ a: '1', b: '1' }), conceal({}), []],
    [
      'rules',
      [open(1), open(1)],
      [
        { port: 1, id: 'a' },
        { port: 2, id: 'b' },
      ],
      [],
    ],
  ])('of %s %j is broken by %j', (name, promised, actual, path) => {
    expect(departures(schema, { [name]: promised }, { [name]: actual })).toEqual([[name, ...path]]);
  });
});
