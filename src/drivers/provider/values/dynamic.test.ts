import { describe, expect, it } from 'vitest';
import type { ValueType } from '../../../model/shape.js';
import { ExactNumber, unknown, type Value } from '../../../model/value.js';
import { tag, tagSlots, untag, upToSet } from './dynamic.js';

describe('dynamic slots', () => {
  const type: ValueType = ['object', { a: 'dynamic', b: 'dynamic' }];
  const inner: ValueType = ['object', { names: ['set', 'string'], more: 'dynamic' }];
  const tagged = {
    a: { type: inner, value: { names: ['x', 'y'], more: { type: ['list', 'bool'], value: [] } } },
    b: { type: 'string', value: null },
  };
  const { value, slots } = untag(type, tagged);

  it('come off, and go back on with or without the schema', () => {
    expect(value).toEqual({ a: { names: ['x', 'y'], more: [] }, b: null });
    expect(tag(type, value, slots)).toEqual(tagged);
    expect(tagSlots(value, slots)).toEqual(tagged);
  });

  it('take the types of HCL literals where none is known', () => {
    expect(tag('dynamic', { type: [1, null] })).toEqual({
      type: ['object', { type: ['tuple', ['number', 'dynamic']] }],
      value: { type: [1, null] },
    });
  });

  it('end a path at a set inside them', () => {
    expect(upToSet(type, ['a', 'names', 1], slots)).toEqual(['a', 'names']);
    expect(upToSet(type, ['a', 'more', 0], slots)).toEqual(['a', 'more', 0]);
  });
});

describe('sets', () => {
  const [below, above] = [
    new ExactNumber('-9007199254740993'),
    new ExactNumber('-9007199254740992'),
  ];

  it.each<[ValueType, Value[], Value[]]>([
    ['string', [null, unknown, 'b', unknown, 'a', 'b'], ['a', 'b', unknown, unknown, null]],
    ['number', [10, above, 9, below], [below, above, 9, 10]],
    [
      ['list', 'number'],
      [[9], [unknown], [10], [unknown]],
      [[10], [9], [unknown], [unknown]],
    ],
  ])('of %j keep every unknown and drop other repeats', (item, given, expected) => {
    expect(untag(['set', item], given).value).toEqual(expected);
  });
});
