import { expect, it } from 'vitest';
import { readJson } from '../../../test/support/foreign.js';
import { reveal } from '../../model/secret.js';

function stateOf(instances: readonly object[], more = {}): object {
  const resource = { mode: 'managed', type: 't', name: 'a', instances, ...more };
  return { version: 4, serial: 1, resources: [resource] };
}

it('gives each instance and each old object its address', () => {
  const instances = [{ index_key: 'x' }, { index_key: 'x', deposed: '0a' }, { index_key: 0 }];
  const provider = 'module.m.provider["registry.opentofu.org/hashicorp/t"].alias';
  const state = stateOf(
    instances.map((instance) => ({ ...instance, attributes: {} })),
    { module: 'module.m[1]', mode: 'data', provider },
  );
  const { resources } = readJson(state);
  expect(resources.map(({ address }) => address)).toEqual([
    'module.m[1].data.t.a["x"]',
    'module.m[1].data.t.a["x"] (deposed 0a)',
    'module.m[1].data.t.a[0]',
  ]);
  expect(resources[0]?.provider).toBe('registry.opentofu.org/hashicorp/t');
});

it('conceals marked paths, sets with a marked item, and what is named like a credential', () => {
  const attribute = (value: string): object => ({ type: 'get_attr', value });
  const index = (value: unknown): object => ({ type: 'index', value: { value } });
  const attributes = { list: ['a', 'b'], set: [{ k: 'c' }], password: 'd', name: 'e' };
  const sensitive_attributes = [
    [attribute('list'), index(1)],
    [attribute('set'), index({ k: 'c' }), attribute('k')],
  ];
  const [resource] = readJson(stateOf([{ attributes, sensitive_attributes }])).resources;
  expect(reveal(resource?.after ?? {}).paths).toEqual([['list', 1], ['set'], ['password']]);
});

it("conceals a credential's name in any spelling, and in an environment's list", () => {
  const hidden = { DB_PASSWORD: 'a', 'api-key': 'b', clientSecret: 'c', 'db.token': 'd' };
  const open = { BYPASS: 'e', USE_TOKEN: 'true', SECRET_NAME: 'f' };
  const env = [{ name: 'DB_PASSWORD', value: 'g' }, 'API_TOKEN=h', 'STAGE=i', 'TOKEN='];
  const attributes = { variables: { ...hidden, ...open }, env };
  const [resource] = readJson(stateOf([{ attributes }])).resources;
  expect(reveal(resource?.after ?? {}).paths).toEqual([
    ...Object.keys(hidden).map((name) => ['variables', name]),
    ['env', 0, 'value'],
    ['env', 1],
  ]);
});
