import { expect, it } from 'vitest';
import { emptyState, type Decisions } from '../model/state.js';
import type { Instance } from '../model/topology.js';
import { InstanceIds } from './instance-ids.js';

const at = (node: string, ...slot: number[]) => ({ node, slot, indexes: slot });

it('derives an id from the deployment and the slot', () => {
  const idIn = (deployment: string, ...slot: number[]): string =>
    new InstanceIds(deployment, emptyState.decisions, []).idOf(at('web', ...slot), []);
  expect(idIn('a')).toMatch(/^web_[a-z0-9]{6}$/);
  expect(new Set([idIn('a'), idIn('a'), idIn('b'), idIn('a', 1)]).size).toBe(3);
});

it('keeps the index of each instance when an inner count grows', () => {
  const number = (decisions: Decisions, slots: number[][]): [number[], Decisions] => {
    const ids = new InstanceIds('a', decisions, []);
    const instances = slots.map((slot) => ({
      address: at('app', ...slot),
      lifecycle: { renamedFrom: [] },
    }));
    return [
      ids.renumber(instances as unknown as Instance[]).map(({ index }) => index),
      ids.decisions,
    ];
  };
  const [first, decisions] = number(emptyState.decisions, [[], [1, 0]]);
  expect([first, number(decisions, [[], [1], [1, 0], [1, 1]])[0]]).toEqual([
    [1, 2],
    [1, 3, 2, 4],
  ]);
});

it('never gives a new node the id that a renamed one has kept', () => {
  const renaming = new InstanceIds('a', emptyState.decisions, [at('old')]);
  const kept = renaming.idOf(at('new'), ['old']);
  const later = new InstanceIds('a', renaming.decisions, [at('new')]);
  expect([later.idOf(at('old'), []) === kept, later.idOf(at('new'), [])]).toEqual([false, kept]);
});
