import { expect, it, onTestFinished } from 'vitest';
import { conceal } from '../../model/secret.js';
import { Backend, type StateSlot } from './backend.js';
import { savedObjects } from './saved-objects.js';

it('serves a state only to a request that has the password', async () => {
  const backend = new Backend();
  onTestFinished(() => backend.close());
  const slot: StateSlot = { text: '{}' };
  const { address = '', password } = await backend.serve(slot);
  const as = (word = '') => ({ authorization: `Basic ${btoa(`topoplan:${word}`)}` });
  const replies = await Promise.all([
    fetch(address),
    fetch(address, { method: 'POST', body: '[]', headers: as('wrong') }),
    fetch(address, { headers: as(password) }),
  ]);
  expect([replies.map(({ status }) => status), slot.text]).toEqual([[401, 401, 200], '{}']);
});

it('lists what a save holds, with no more than the id of a new object', () => {
  const instances = [
    { index_key: 'old', attributes: { id: '1', size: 1 } },
    { index_key: 'new', attributes: { id: '2', key: 'private' } },
    {
      index_key: 'new',
      deposed: 'ab12',
      attributes: { id: '3' },
      sensitive_attributes: [[{ type: 'get_attr', value: 'id' }]],
    },
  ];
  const block = { module: 'module.m[0]', type: 't', name: 'n', provider: 'provider["p"].alias' };
  const resources = ['managed', 'data'].map((mode) => ({ ...block, mode, instances }));
  const old = { provider: 'p', values: { id: '1', size: 1 } };
  const held = { 'module.m[0].t.n["old"]': old, 't.deleted': old };
  expect(savedObjects(JSON.stringify({ resources }), held)).toEqual({
    'module.m[0].t.n["old"]': old,
    'module.m[0].t.n["new"]': { provider: 'p', values: { id: '2' } },
    'module.m[0].t.n["new"] (deposed ab12)': { provider: 'p', values: { id: conceal('3') } },
  });
});
