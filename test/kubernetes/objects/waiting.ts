import { expect, test } from 'vitest';
import type { ExpressionMap } from '../../../src/model/expression.js';
import type { Cluster } from '../../support/clusters.js';
import { Deployment, object, workload } from '../objects-harness.js';

export function testWaiting(cluster: () => Cluster): void {
  const deployments = '/apis/apps/v1/namespaces/default/deployments';
  const available = {
    observedGeneration: 1,
    replicas: 1,
    updatedReplicas: 1,
    readyReplicas: 1,
    availableReplicas: 1,
  };
  /** Stands in for the controller, once the object is there. */
  const report = (path: string, status: unknown) =>
    expect
      .poll(async () => (await cluster().request('PATCH', `${path}/status`, { status })).status, {
        timeout: 60_000,
      })
      .toBe(200);

  test('a wait that runs out keeps the object, and is planned again until it is ready', async () => {
    const it = new Deployment(cluster());
    const web = { web: { manifest: workload('slow'), options: { wait: true, timeout: 0.1 } } };
    expect((await it.attempt(web)).problems).toMatchObject([{ code: 'not-ready' }]);
    expect(it.state).toMatchObject({ resources: [{ tainted: false }], pending: [] });
    expect(await it.actions(web)).toEqual({ web: 'update' });
    expect((await it.attempt(web)).problems).toMatchObject([{ code: 'not-ready' }]);
    await report(`${deployments}/slow`, available);
    expect(await it.actions(web)).toEqual({});
  });

  test('a wait ends with readiness, or at once with a definite failure', async () => {
    const it = new Deployment(cluster());
    const options = { wait: true };
    const stuck = { type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded' };
    const [{ problems }] = await Promise.all([
      it.attempt({
        good: { manifest: workload('good'), options },
        stuck: { manifest: workload('stuck'), options },
      }),
      report(`${deployments}/good`, available),
      report(`${deployments}/stuck`, { observedGeneration: 1, conditions: [stuck] }),
    ]);
    expect(problems.map(({ message }) => message)).toEqual([
      'Deployment "stuck" has failed: ProgressDeadlineExceeded',
    ]);
    expect(it.valueOf('good', 'object', 'status', 'readyReplicas')).toBe(1);
  });

  test('a claim that awaits its first consumer is not waited for', async () => {
    const claim = (storageClassName: string) => ({
      manifest: object('PersistentVolumeClaim', storageClassName, {
        spec: {
          storageClassName,
          accessModes: ['ReadWriteOnce'],
          resources: { requests: { storage: '1Gi' } },
        },
      }),
      options: { wait: true, timeout: 0.1 },
      after: ['storage'],
    });
    const lazy = { provisioner: 'a.test/b', volumeBindingMode: 'WaitForFirstConsumer' };
    const storage = { manifest: object('storage.k8s.io/v1/StorageClass', 'lazy', lazy) };
    const { failed } = await new Deployment(cluster()).attempt({
      storage,
      lazy: claim('lazy'),
      eager: claim('eager'),
    });
    expect(failed).toEqual(['kubernetes_manifest.eager']);
  });

  test('a deletion names the finalizer that holds it up, and a creation waits it out', async () => {
    const it = new Deployment(cluster());
    const held = (finalizers: ExpressionMap[string], timeout: number) => ({
      held: {
        manifest: { ...object('ConfigMap', ''), metadata: { name: 'held', finalizers } },
        options: { timeout },
      },
    });
    await it.apply(held(['example.test/hold'], 0.1));
    const uid = it.valueOf('held', 'uid');
    expect((await it.attempt({})).problems[0]?.message).toContain('finalizers example.test/hold');
    expect(await it.actions(held(null, 0.1))).toEqual({ held: 'create' });
    expect((await it.attempt(held(null, 0.1))).problems).toMatchObject([{ code: 'not-deleted' }]);

    const release = { metadata: { finalizers: null } };
    await Promise.all([
      it.apply(held(null, 60)),
      cluster().kubectl('patch', 'cm/held', '--type=merge', '-p', JSON.stringify(release)),
    ]);
    expect(it.valueOf('held', 'uid')).not.toBe(uid);
    expect(it.valueOf('held', 'preexisting')).toBe(false);
  });
}
