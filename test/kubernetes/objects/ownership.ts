import { expect, test } from 'vitest';
import type { ExpressionMap } from '../../../src/model/expression.js';
import type { Cluster } from '../../support/clusters.js';
import { refusal } from '../../support/refusal.js';
import { countRequests, Deployment, object, workload } from '../objects-harness.js';

const map = (name: string, data: ExpressionMap, options = {}) => ({
  map: { manifest: object('ConfigMap', name, { data }), options },
});

export function testOwnership(cluster: () => Cluster): void {
  const get = (name: string, path: string) =>
    cluster().kubectl('get', name, `-o=jsonpath={${path}}`);
  const edit = (name: string, patch: unknown) =>
    cluster().kubectl('patch', name, '-p', JSON.stringify(patch));
  const autoscale = (name: string, replicas: number) =>
    cluster().request(
      'PATCH',
      `/apis/apps/v1/namespaces/default/deployments/${name}/scale?fieldManager=kube-controller-manager`,
      { spec: { replicas } },
    );

  test('an edit by kubectl is taken back, and what others add is left', async () => {
    const it = new Deployment(cluster());
    const ports = [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }];
    const web = { web: { manifest: workload('edited', { replicas: 2 }, { ports }) } };
    await it.apply(web);
    await edit('deploy/edited', {
      spec: { template: { spec: { containers: [{ name: 'side', image: 's' }] } } },
    });
    await cluster().kubectl('label', 'deploy/edited', 'foreign=yes');
    expect(await it.plan(web)).toMatchObject({ drift: [], changes: [{ action: 'no-op' }] });

    await cluster().kubectl('set', 'image', 'deploy/edited', 'main=web:9');
    await cluster().kubectl('scale', 'deploy/edited', '--replicas=5');
    expect(await it.plan(web)).toMatchObject({ drift: [{}], changes: [{ action: 'update' }] });
    expect(
      it.warnings.map(({ message }) => /by "(.*)"/.exec(message)?.[1] ?? '').toSorted(),
    ).toEqual(['kubectl', 'kubectl-set']);
    await it.apply(web);
    expect(await get('deploy/edited', '..image')).toBe('s web:1');
    expect(await get('deploy/edited', '.spec.replicas')).toBe('2');
    expect(await it.actions(web)).toEqual({});
  });

  test('an addition to a map that is set whole is drift, as is an empty value taken out', async () => {
    const it = new Deployment(cluster());
    const all = {
      ...map('emptied', { empty: '', kept: 'x' }),
      service: {
        manifest: object('Service', 'whole', {
          spec: { selector: { app: 'a' }, ports: [{ port: 80 }] },
        }),
      },
    };
    await it.apply(all);
    await edit('svc/whole', { spec: { selector: { extra: 'b' } } });
    await edit('cm/emptied', { data: { empty: null } });
    expect(await it.actions(all)).toEqual({ map: 'update', service: 'update' });
    await it.apply(all);
    expect(await get('svc/whole', '.spec.selector')).toBe('{"app":"a"}');
  });

  test('a field that was never applied is taken only by force', async () => {
    const it = new Deployment(cluster());
    await it.apply(map('foreign', { a: '1' }));
    await edit('cm/foreign', { data: { 'a.b': 'theirs' } });
    const data = { a: '1', 'a.b': 'ours' };
    expect(await refusal(it.plan(map('foreign', data)))).toMatchObject([
      {
        code: 'field-conflict',
        path: ['manifest', 'data', 'a.b'],
        message: expect.stringContaining('"kubectl-patch"'),
      },
    ]);
    await it.apply(map('foreign', data, { force_conflicts: true }));
    expect(await get('cm/foreign', '.data.a\\.b')).toBe('ours');
  });

  test('an edit that the plan did not see is not forced', async () => {
    const it = new Deployment(cluster());
    await it.apply(map('unseen', { a: '1' }));
    const plan = await it.plan(map('unseen', { a: '2' }));
    await edit('cm/unseen', { data: { a: 'urgent' } });
    expect((await it.attempt(map('unseen', { a: '2' }), plan)).problems).toMatchObject([
      { code: 'object-changed' },
    ]);
    expect(await get('cm/unseen', '.data.a')).toBe('urgent');
  });

  test("an autoscaler's field is a conflict, and is neither reverted nor removed once ignored", async () => {
    const it = new Deployment(cluster());
    const ignore = [['manifest', 'spec', 'replicas']];
    const web = (image: string) => ({
      manifest: workload('scaled', { replicas: 2 }, { image }),
      ignore,
    });
    await it.apply({ web: web('web:1') });
    await it.apply({ web: web('web:2') });
    expect(await get('deploy/scaled', '.spec.replicas')).toBe('2');
    await autoscale('scaled', 7);
    const idle = async () => expect(await it.actions({ web: web('web:2') })).toEqual({});
    expect(await countRequests(cluster(), 'deployments', idle)).toEqual({ GET: 1 });

    const plan = await it.plan({ web: web('web:3') });
    await autoscale('scaled', 8);
    expect((await it.attempt({ web: web('web:3') }, plan)).problems).toEqual([]);
    expect(await get('deploy/scaled', '.spec.replicas')).toBe('8');
    expect(await refusal(it.plan({ web: { ...web('web:3'), ignore: [] } }))).toMatchObject([
      { code: 'field-conflict', message: expect.stringContaining('"kube-controller-manager"') },
    ]);
  });

  test("all of a manifest can be ignored, and so can a Secret's text", async () => {
    const it = new Deployment(cluster());
    const all = (text: string) => ({
      map: { ...map('ignored', { a: text }).map, ignore: [[]] },
      secret: {
        manifest: object('Secret', 'ignored', { stringData: { seed: text, other: `${text}-too` } }),
        ignore: [['manifest', 'stringData', 'seed']],
      },
    });
    await it.apply(all('first'));
    await edit('cm/ignored', { data: { a: 'edited' } });
    expect(await it.actions(all('second'))).toEqual({ secret: 'update' });
    await it.apply(all('second'));
    expect(atob(await get('secret/ignored', '.data.seed'))).toBe('first');
    expect(await it.actions(all('second'))).toEqual({});
  });

  test('an object that was there before is applied over, left or refused, and never deleted', async () => {
    await cluster().kubectl('create', 'cm', 'before', '--from-literal=a=theirs');
    const it = new Deployment(cluster());
    const refused = it.plan(map('before', {}, { if_exists: 'refuse' }));
    expect(await refusal(refused)).toMatchObject([{ code: 'already-exists' }]);
    await it.apply(map('before', { a: 'ours' }, { if_exists: 'leave' }));
    expect(await it.actions(map('before', { b: 'ours' }, { if_exists: 'leave' }))).toEqual({});
    expect(await refusal(it.plan(map('before', { a: 'ours' })))).toMatchObject([
      { code: 'field-conflict' },
    ]);
    await it.apply(map('before', { b: 'ours' }));
    await it.apply({});
    expect(await get('cm/before', '.data')).toBe('{"a":"theirs","b":"ours"}');
  });

  test("two deployments on one object do not remove or take each other's fields", async () => {
    const [first, second] = [
      new Deployment(cluster(), 'first'),
      new Deployment(cluster(), 'second'),
    ];
    await first.apply(map('shared', { a: '1' }));
    await second.apply(map('shared', { b: '2' }));
    await second.apply(map('shared', { b: '3' }));
    expect(await first.actions(map('shared', { a: '1' }))).toEqual({});
    expect(await refusal(second.plan(map('shared', { a: '2' })))).toMatchObject([
      { code: 'field-conflict' },
    ]);
  });

  test('an object that someone has made anew is no longer deleted', async () => {
    const it = new Deployment(cluster());
    await it.apply(map('anew', {}));
    const deletion = await it.plan({});
    await cluster().kubectl('delete', 'cm/anew');
    await cluster().kubectl('create', 'cm', 'anew');
    expect(await it.actions({})).toEqual({ map: 'forget' });
    expect((await it.attempt({}, deletion)).problems).toEqual([]);
    expect(await get('cm/anew', '.kind')).toBe('ConfigMap');
  });
}
