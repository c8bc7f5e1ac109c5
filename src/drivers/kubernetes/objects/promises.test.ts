import { expect, test } from 'vitest';
import { unknown, type Value } from '../../../model/value.js';
import { brokenManifestPromises } from './promises.js';

test.each<[Value, Value, boolean]>([
  [0.5, '500m', true],
  ['1024Mi', '1Gi', true],
  ['1e3', '1k', true],
  [unknown, 'anything', true],
  ['1G', '1Gi', false],
  ['web:1', 'web:2', false],
])('a promise of %j, met with %j, is kept: %s', (promised, planned, isKept) => {
  const broken = brokenManifestPromises(
    { manifest: { field: promised }, object: unknown },
    { manifest: { field: planned }, object: {} },
  );
  expect(broken).toEqual(isKept ? [] : [['manifest', 'field']]);
});

test('an object may vanish after the plan, and must not appear', () => {
  const [there, absent] = [{ preexisting: true }, { preexisting: false }];
  expect(brokenManifestPromises(there, absent)).toEqual([]);
  expect(brokenManifestPromises(absent, there)).toEqual([['preexisting']]);
});
