import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { placing } from '../../test/support/placement.js';
import type { Placements } from '../model/fleet.js';
import { explainPlacement } from './reasons.js';

interface Situation {
  readonly fleet: readonly string[];
  readonly cordoned: readonly string[];
  readonly required: readonly string[];
  readonly groups: readonly (readonly string[])[];
  readonly earlier: Placements[string];
}

const names = ['a', 'b', 'c', 'd', 'e', 'f'];
const term = (name: string) => ({ 'provider-name': 'p', 'cluster-name': name });

function resolve(situation: Partial<Situation>) {
  const { fleet = names, cordoned = [], required = [], groups = [], earlier = {} } = situation;
  const clusters = fleet.map((name) => ({
    provider: 'p',
    name,
    cordoned: cordoned.includes(name),
  }));
  const allOf = [...required.map(term), ...groups.map((group) => ({ anyOf: group.map(term) }))];
  const result = placing({ clusters }, { spec: { app: 'web', allOf } }, { web: earlier });
  const [app] = result.apps;
  return { ...result, names: app?.clusters.map(({ name }) => name), standIns: app?.standIns };
}

const abc = [['c', 'b', 'a']];

it.each<[string, Partial<Situation>, string[]]>([
  ['the first by id', { groups: abc }, ['a']],
  ['the first that is not cordoned', { groups: abc, cordoned: ['a'] }, ['b']],
  ['an earlier choice', { groups: abc, earlier: { 'p+c': 'chosen' } }, ['c']],
  ['a required cluster', { groups: abc, required: ['b'] }, ['b']],
  ['a required cluster, cordoned or not', { groups: abc, required: ['b'], cordoned: ['b'] }, ['b']],
  ['where the app runs', { groups: abc, earlier: { 'p+b': 'required' } }, ['b']],
  [
    'an earlier choice before a required cluster',
    { groups: abc, required: ['b'], earlier: { 'p+c': 'chosen' } },
    ['b', 'c'],
  ],
  [
    'a required cluster before one where the app runs',
    { groups: abc, required: ['b'], earlier: { 'p+c': 'required' } },
    ['b'],
  ],
  [
    'another once the choice is cordoned',
    { groups: abc, cordoned: ['b'], earlier: { 'p+b': 'chosen' } },
    ['a'],
  ],
  [
    'another once the choice has left the fleet',
    { groups: abc, fleet: ['a', 'b'], earlier: { 'p+c': 'chosen' } },
    ['a'],
  ],
  [
    'one of two earlier choices when their groups are joined',
    { groups: abc, earlier: { 'p+b': 'chosen', 'p+c': 'chosen' } },
    ['b'],
  ],
  [
    'both earlier choices of groups that overlap',
    {
      groups: [
        ['a', 'c'],
        ['a', 'b'],
      ],
      earlier: { 'p+a': 'chosen', 'p+c': 'chosen' },
    },
    ['a', 'c'],
  ],
])('satisfies a group with %s', (_case, situation, expected) => {
  expect(resolve(situation)).toMatchObject({ names: expected, errors: [] });
});

it('refuses a group whose matches are all cordoned', () => {
  const { errors } = resolve({ groups: [['a', 'b']], cordoned: ['a', 'b'] });
  expect(errors.map(({ message }) => message)).toEqual([
    'Every cluster that matches this anyOf of "web" is cordoned.',
  ]);
});

it('counts as stand-ins only the clusters that satisfy a group', () => {
  const { standIns } = resolve({ required: ['a', 'b'], groups: [['b', 'c'], ['d']] });
  expect(standIns).toEqual(['p+b', 'p+d']);
});

describe('for any groups and any earlier placement', () => {
  const some = fc.subarray(names, { maxLength: 2 });
  const situations = fc.record({
    cordoned: some,
    required: some,
    groups: fc.array(fc.subarray(names, { minLength: 1 }), { minLength: 1, maxLength: 4 }),
    earlier: fc.dictionary(
      fc.constantFrom(...names.map((name) => `p+${name}`)),
      fc.constantFrom('required' as const, 'chosen' as const),
    ),
  });
  const check = (
    assert: (situation: Omit<Situation, 'fleet'>, first: ReturnType<typeof resolve>) => void,
  ) =>
    fc.assert(
      fc.property(situations, (situation) => {
        const first = resolve(situation);
        fc.pre(first.errors.length === 0);
        assert(situation, first);
      }),
      { seed: 4, numRuns: 300 },
    );

  it('changes nothing when resolved again, even with more clusters or in another order', () => {
    check((situation, { placements, standIns }) => {
      const groups = situation.groups.map((group) => ['0', ...group]).toReversed();
      const earlier = placements['web'];
      for (const edit of [{}, { fleet: [...names, '0'], groups }]) {
        const again = resolve({ ...situation, ...edit, earlier });
        expect([again.placements, again.standIns]).toEqual([placements, standIns]);
      }
    });
  });

  it('is not swayed by an unrelated cluster', () => {
    check((situation, { placements }) => {
      expect(resolve({ ...situation, fleet: ['0', ...names] }).placements).toEqual(placements);
    });
  });

  it('satisfies every group, with no more choices than groups and none cordoned', () => {
    check(({ groups, required, cordoned }, { names: placed = [], standIns = [] }) => {
      const chosen = placed.filter((name) => !required.includes(name));
      expect(placed).toEqual(expect.arrayContaining([...required]));
      expect(groups.filter((all) => !all.some((it) => standIns.includes(`p+${it}`)))).toEqual([]);
      expect(chosen.length).toBeLessThanOrEqual(groups.length);
      expect(chosen.filter((name) => cordoned.includes(name))).toEqual([]);
    });
  });

  it('gives each cluster exactly one reason', () => {
    check(({ earlier }, { resolution }) => {
      const { apps, passedOver } = explainPlacement(resolution, { web: earlier });
      const explained = [
        ...(apps['web'] ?? []).map(({ cluster }) => cluster),
        ...(passedOver['web'] ?? []).flatMap(({ clusters }) => clusters),
      ];
      expect(explained.toSorted()).toEqual(names.map((name) => `p+${name}`));
    });
  });
});
