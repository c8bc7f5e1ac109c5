import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Marks } from './marks.js';

it('finds the same marks and output wherever a stream is cut', () => {
  const output = fc.string({ unit: fc.constantFrom('t', 'o', 'k', '\n', ' ', 'ÿ') });
  const property = fc.property(output, output, fc.integer({ min: 1, max: 9 }), (a, b, size) => {
    let seen = '';
    const marks = new Marks('token', {
      onOutput: (bytes) => (seen += bytes.toString('latin1')),
      onMark: (words) => (seen += `<${words}>`),
    });
    const stream = Buffer.from(`${a}token call 1\n${b}token exit 0\n`, 'latin1');
    for (let at = 0; at < stream.length; at += size) marks.write(stream.subarray(at, at + size));
    expect(seen).toBe(`${a}<call 1>${b}<exit 0>`);
  });
  fc.assert(property, { seed: 7 });
});
