import { expect, it } from 'vitest';
import { parseManifest } from './manifest.js';

it('reads a rollout', () => {
  const { manifest } = parseManifest('rollout: {waves: [1, 25%], max_failures: 0, timeout: 5m}');
  expect(manifest.rollout).toEqual({
    waves: [
      { kind: 'count', amount: 1 },
      { kind: 'percent', amount: 25 },
    ],
    max_failures: { kind: 'count', amount: 0 },
    timeout: 300,
  });
});

it.each([
  ['rollout: {waves: [0]}', 'rollout.waves[0] must be a number of clusters'],
  ['rollout: {waves: [1, 0.25]}', 'rollout.waves[1] must be a number of clusters'],
  ['rollout: {waves: [101%]}', 'rollout.waves[0] must be a number of clusters'],
  ['rollout: {waves: 25%}', 'rollout.waves must be a list'],
  ['rollout: {max_failures: -1}', 'rollout.max_failures must be a number of clusters'],
  ['rollout: {timeout: 0}', 'rollout.timeout must be a time'],
  ['deployments: {prod: {rollout: {wave: [1]}}}', 'no key deployments.prod.rollout.wave'],
])('refuses %s', (source, message) => {
  expect(() => parseManifest(source)).toThrow(message);
});
