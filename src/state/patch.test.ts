import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Value } from '../model/value.js';
import { patchBetween, patched } from './patch.js';

const { value } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.nat(1),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('a', 'b', '__proto__'), tie('value')),
  ),
}));

it('turns one value into another, with the order of its keys', () => {
  const property = fc.property(value, value, (before, after) => {
    expect(JSON.stringify(patched(before, patchBetween(before, after)))).toBe(
      JSON.stringify(after),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it('holds only what differs', () => {
  expect(patchBetween({ same: 'long', done: [1] }, { same: 'long', done: [1, 2] })).toEqual({
    members: { done: { keep: 1, add: [2] } },
  });
});
