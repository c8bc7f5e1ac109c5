import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeStruct, encodeStruct, type Struct } from './struct.js';

it('reads back any JSON that it writes', () => {
  const roundTrip = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (struct) => {
    const read = decodeStruct(encodeStruct(struct as Struct));
    expect(JSON.stringify(read)).toBe(JSON.stringify(struct));
  });
  fc.assert(roundTrip, { seed: 1 });
});
