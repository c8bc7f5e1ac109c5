import { expect, it } from 'vitest';
import { changeJson, planOf, readJson } from '../../../test/support/foreign.js';
import { conceal, reveal } from '../../model/secret.js';
import { Secret, unknown } from '../../model/value.js';

const constant = (value: unknown): object => ({ constant_value: value });

function configured(expressions: object, more = {}): object {
  return {
    configuration: { root_module: { resources: [{ address: 't.a', expressions }] }, ...more },
  };
}

it('puts unknown and sensitive values where their masks say', () => {
  const change = {
    after: { list: ['a', null], map: { known: 1 } },
    after_unknown: { id: true, key: true, list: [false, true], map: { later: true } },
    after_sensitive: { key: true, map: true },
  };
  const after = readJson(planOf([changeJson('a', change)])).resources[0]?.after ?? {};
  expect(reveal(after)).toEqual({
    value: { id: unknown, key: unknown, list: ['a', unknown], map: { known: 1, later: unknown } },
    paths: [['map'], ['key']],
  });
});

it('hides a short secret on both sides, in prior state and in constants', () => {
  const values = { pin: 111, rule: [{ code: 'zz', port: 22 }] };
  const change = {
    actions: ['update'],
    before: values,
    after: values,
    after_sensitive: { pin: true, rule: [{ code: true }] },
  };
  const plan = planOf([changeJson('a', change)], {
    prior_state: { values: { root_module: { resources: [{ address: 't.a', values }] } } },
    ...configured({ pin: constant(111), rule: [{ code: constant('zz'), port: constant(22) }] }),
  });
  const hidden = readJson(plan).json(false);
  expect(hidden).not.toMatch(/111|zz/);
  expect(hidden.match(/22/g)).toHaveLength(4);
});

it('hides unmarked copies of a secret', () => {
  const after = { key: 'long-secret', url: 'https://u:long-secret@host', name: 'plain' };
  const plan = planOf([changeJson('a', { after, after_sensitive: { key: true } })], {
    variables: { undeclared: { value: 'long-secret' } },
    checks: [{ instances: [{ problems: [{ message: 'long-secret is weak' }] }] }],
  });
  const document = readJson(plan);
  expect(document.json(false)).not.toContain('long-secret');
  expect(document.resources[0]?.after).toMatchObject({ url: expect.any(Secret), name: 'plain' });
  expect(JSON.parse(document.survey.json())).toEqual(plan);
});

it("gives providers' settings, and hides their credentials", () => {
  const expressions = { region: { references: ['var.region'] }, secret_key: constant('k3y') };
  const providers = {
    provider_config: { 'aws.east': { name: 'aws', alias: 'east', expressions } },
  };
  const document = readJson(planOf([], configured({}, providers)));
  const [provider] = document.survey.providers();
  expect(provider?.address).toBe('provider.aws.east');
  expect(provider?.settings).toEqual({ region: unknown, secret_key: conceal('k3y') });
  expect([['secret_key'], ['region']].map((it) => provider?.isLiteral(it))).toEqual([true, false]);
  expect(document.json(false)).not.toContain('k3y');
});

it('finds the block of an item in a set, whose order is not that of the source', () => {
  const after = { rule: [22, 80].map((port) => ({ port, from: 'x' })), tags: { a: 1, added: 2 } };
  const rule = [
    { port: constant(80), from: constant('x') },
    { port: constant(22), from: { references: ['t.b[1].id', 't.b[1]', 't.b'] } },
  ];
  const changes = [changeJson('a', { after }), changeJson('b[0]', {}), changeJson('b[1]', {})];
  const [a] = readJson(planOf(changes, configured({ rule, tags: constant({ a: 1 }) }))).resources;
  expect([0, 1].map((index) => a?.isLiteral(['rule', index, 'from']))).toEqual([false, true]);
  expect([0, 1].map((index) => a?.sourcesOf(['rule', index]))).toEqual([['t.b[1]'], []]);
  expect(['a', 'added'].map((key) => a?.isLiteral(['tags', key]))).toEqual([true, false]);
});

it('keeps old objects apart from the current one', () => {
  const removal = { actions: ['delete'], before: {}, after: null };
  const changes = [
    changeJson('a', {}),
    changeJson('part', {}, { parent_address: 't.a' }),
    changeJson('a', removal, { deposed: '00aa' }),
    changeJson('part', removal, { parent_address: 't.a' }),
  ];
  expect([...readJson(planOf(changes)).survey.resources.keys()]).toEqual([
    't.a',
    't.part',
    't.a (deposed 00aa)',
    't.part (deposed 00aa)',
  ]);
});

it('warns of what a plan leaves out', () => {
  const hidden = { after: { key: '(sensitive value)' }, after_sensitive: { key: true } };
  const later = changeJson('b', { after: { key: 'x1' }, after_sensitive: { key: true } });
  const deferred_changes = [{ reason: 'instance_count_unknown', resource_change: later }];
  const document = readJson(planOf([changeJson('a', hidden)], { errored: true, deferred_changes }));
  expect(document.warnings.map(({ code }) => code)).toEqual([
    'incomplete-plan',
    'incomplete-plan',
    'hidden-secrets',
  ]);
  expect(document.deferred).toEqual([{ address: 't.b', reason: 'instance count unknown' }]);
  expect(document.json(false)).not.toContain('x1');
});

it('hides the secrets of actions, and says that the plan has some', () => {
  const action = { config_values: { key: 'x1' }, config_sensitive: { key: true } };
  const document = readJson(planOf([], { action_invocations: [action] }));
  expect(document.json(false)).not.toContain('x1');
  expect(document.warnings).toMatchObject([{ code: 'unread-actions' }]);
});
