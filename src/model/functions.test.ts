import { describe, expect, it } from 'vitest';
import { TopoplanError } from './diagnostic.js';
import { pureFunctions } from './functions.js';
import { conceal, reveal } from './secret.js';
import { Literal, unknown, type Value } from './value.js';

const apply = (name: string, args: Value[]): Value => pureFunctions.get(name)?.(args) ?? null;

describe('pure functions', () => {
  it.each<[string, Value[], Value]>([
    ['concat', ['a', 1, true, null, new Literal('float', 1, '1.00')], 'a1TrueNone1.0'],
    ['merge', [{ a: { x: 1 }, b: 1 }, { a: { y: 2 } }], { a: { y: 2 }, b: 1 }],
    ['select', [{ a: [1, 2] }, 'a', -1], 2],
    ['lookup', [{ a: 1 }, 'constructor'], null],
    ['coalesce', [null, false, 1], false],
    ['string_lower', ['ÀB'], 'àb'],
    ['string_upper', ['aß'], 'ASS'],
    ['string_find', ['😀ab', 'b'], 2],
    ['string_find', ['ab', 'c'], -1],
    ['string_replace', ['a.b.c', '.', '$&'], 'a$&b$&c'],
    ['string_replace', ['a.b.c', '.', '-', 1], 'a-b.c'],
    ['string_replace', ['a.b', '.', '-', 0], 'a.b'],
    ['string_replace', ['a😀', '', '-'], '-a-😀-'],
    ['string_split', ['a,,b', ','], ['a', '', 'b']],
    ['string_split', ['a,b', ',', -1], 'b'],
    ['string_split', [unknown, ','], unknown],
  ])('%s of %j', (name, args, expected) => {
    expect(apply(name, args)).toEqual(expected);
  });

  it.each<[string, Value[], Value, string[]]>([
    ['concat', ['a', conceal('b')], 'ab', []],
    ['string_split', [conceal('a,b'), ','], ['a', 'b'], []],
    ['select', [{ k: 1 }, conceal('k')], 1, []],
    ['merge', [{ a: 1 }, { b: conceal(2) }], { a: 1, b: 2 }, ['b']],
  ])('%s keeps a secret secret', (name, args, value, path) => {
    expect(reveal(apply(name, args))).toEqual({ value, paths: [path] });
  });

  it.each<[string, Value[]]>([
    ['select', [{}, conceal('hunter2')]],
    ['merge', [conceal('hunter2')]],
    ['string_lower', [conceal(['hunter2'])]],
    ['string_split', [conceal('hunter2'), '']],
    ['string_split', [conceal('hunter2'), ',', 1]],
    ['string_replace', ['a', 'a', 'b', conceal('hunter2')]],
  ])('%s refuses wrong arguments without showing them', (name, args) => {
    expect(() => apply(name, args)).toThrow(TopoplanError);
    expect(() => apply(name, args)).not.toThrow('hunter2');
  });
});
