import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitted } from './markdown-parts.js';

const line = fc
  .tuple(fc.constantFrom('a', '`', '😀', ' '), fc.constantFrom(1, 3, 90, 500, 70_000))
  .map(([text, count]) => text.repeat(count));
const blocks = fc
  .tuple(
    fc.array(fc.array(line, { minLength: 1, maxLength: 3 }), { maxLength: 3 }),
    fc.constantFrom(1, 40),
  )
  .map(([some, times]) => Array.from({ length: times }, () => some).flat());
const part = fc.record({
  title: fc.constant('Deletions and replacements'),
  heading: fc.constant('Heading'),
  isFolded: fc.boolean(),
  blocks,
});

it('never passes the limit, splits no character, and either has all or says that it cut', () => {
  fc.assert(
    fc.property(fc.array(part, { maxLength: 18 }), (parts) => {
      const text = fitted(parts, 65_000);
      expect(text.length).toBeLessThanOrEqual(65_000);
      expect(text).not.toMatch(/\p{Cs}/u);
      const lines = new Set(parts.flatMap((it) => it.blocks.flat()));
      const isWhole = [...lines].every((it) => text.includes(it.trimEnd()));
      expect(isWhole || text.includes('**Cut to fit.**')).toBe(true);
    }),
    { seed: 11, numRuns: 40 },
  );
});
