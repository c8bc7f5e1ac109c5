import { expect, it } from 'vitest';
import { edges } from '../../test/support/plans.js';
import { eventText } from './event-text.js';
import { painter } from './style.js';

it('says briefly what a run left undone', () => {
  const event = {
    sequence: 1,
    kind: 'finished',
    done: { create: 1, update: 0, replace: 0, delete: 0 },
    failed: ['a.b["p+edge-1"]'],
    skipped: edges(500).flatMap((it) => [`a.c["${it}/0"]`, `a.c["${it}/1"]`]),
    deferred: Array.from({ length: 3000 }, (_, index) => `a.d[${index}]`),
  } as const;
  expect(eventText(event, painter(false))).toMatchInlineSnapshot(`
    "Incomplete: 1 created, 0 updated, 0 replaced, 0 deleted; 1 failed; 1000 skipped; 3000 deferred.
      failed: a.b["p+edge-1"]
      skipped: 2 on p+edge-1, 2 on p+edge-2, 2 on p+edge-3, 2 on p+edge-4, 2 on p+edge-5 and 495 more clusters
      deferred: a.d[0], a.d[1], a.d[2] and 2997 more
    "
  `);
});

it('names only the first clusters of a large wave', () => {
  const event = {
    sequence: 1,
    kind: 'wave-started',
    wave: 2,
    waves: 3,
    clusters: edges(500),
  } as const;
  expect(eventText(event, painter(false))).toMatchInlineSnapshot(`
    "Wave 2 of 3: p+edge-1, p+edge-2, p+edge-3, p+edge-4, p+edge-5 and 495 more
    "
  `);
});

it.each([
  ['\u001b[1;32mgreen\u001b[0m done', 'green done'],
  ['10%\r\u001b[K50%\r', '50%'],
  ['\u001b[2Jgone', '\\u001b[2Jgone'],
])("shows a script's line %j as a terminal would, but obeys none of it", (line, shown) => {
  const event = { sequence: 1, kind: 'log', address: 'a.b', level: 'info', line } as const;
  expect(eventText(event, painter(false))).toBe(`a.b | ${shown}\n`);
});
