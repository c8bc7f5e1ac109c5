import { expect, test } from 'vitest';
import type { ExpressionMap } from '../../../src/model/expression.js';
import { formatPath } from '../../../src/model/path.js';
import type { Cluster } from '../../support/clusters.js';
import { refusal } from '../../support/refusal.js';
import { Deployment, object, podTemplate, read, workload } from '../objects-harness.js';
import { definition } from './lifecycle.js';

const selecting = (app: string) => ({
  selector: { matchLabels: { app } },
  template: podTemplate(app),
});
const job = (name: string, container: ExpressionMap) =>
  object('batch/v1/Job', name, {
    spec: { template: podTemplate('job', container, { restartPolicy: 'Never' }) },
  });

/** The field that cannot change, and the manifest in each of two variants. */
const cases: [string, string, (variant: string) => ExpressionMap][] = [
  ['a Job', 'spec.template', (image) => job('fixed', { image })],
  ['a selector', 'spec.selector', (app) => workload('fixed', selecting(app))],
  [
    'a StatefulSet',
    'spec',
    (serviceName) =>
      object('apps/v1/StatefulSet', 'fixed', { spec: { serviceName, ...selecting('set') } }),
  ],
  [
    'a ConfigMap',
    'data',
    (key) => object('ConfigMap', 'fixed', { immutable: true, data: { key } }),
  ],
  [
    'a Secret',
    'data',
    (key) => object('Secret', 'fixed', { immutable: true, stringData: { key } }),
  ],
  [
    'a binding',
    'roleRef',
    (name) =>
      object('rbac.authorization.k8s.io/v1/RoleBinding', 'fixed', {
        roleRef: { kind: 'Role', name },
      }),
  ],
  [
    'a class',
    'parameters',
    (type) =>
      object('storage.k8s.io/v1/StorageClass', 'fixed', {
        provisioner: 'a.test/b',
        parameters: { type },
      }),
  ],
  [
    'a cluster address',
    'spec',
    (variant) =>
      object('Service', 'fixed', {
        spec: { clusterIP: `10.0.0.${variant.length + 50}`, ports: [{ port: 80 }] },
      }),
  ],
  [
    'a Pod',
    'spec',
    (arg) => object('Pod', 'fixed', { spec: podTemplate('pod', { args: [arg] }).spec }),
  ],
  ['a name', 'metadata.name', (name) => object('ConfigMap', name)],
];

export function testReplacement(cluster: () => Cluster): void {
  test.each(cases)('%s that cannot change at %s is replaced', async (_case, field, manifest) => {
    const it = new Deployment(cluster());
    await it.apply({ it: { manifest: manifest('one') } });
    const uid = it.valueOf('it', 'uid');
    const next = { it: { manifest: manifest('other') } };
    const [change] = (await it.plan(next)).changes;
    expect(change?.action).toBe('replace');
    expect(change?.replacePaths.map(formatPath)).toEqual([`manifest.${field}`]);
    await it.apply(next);
    expect(it.valueOf('it', 'uid')).not.toBe(uid);
    expect(it.valueOf('it', 'preexisting')).toBe(false);
    expect(await it.actions(next)).toEqual({});
  });

  test("a claim's class and a definition's own rule call for replacement too", async () => {
    const it = new Deployment(cluster());
    const zone = { type: 'string', 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] };
    const all = (variant: string) => ({
      kind: { manifest: definition('Disk', { zone }) },
      disk: {
        manifest: object('example.test/v1/Disk', 'd', { spec: { zone: variant } }),
        after: ['kind'],
      },
      claim: {
        manifest: object('PersistentVolumeClaim', 'fixed', {
          spec: {
            storageClassName: variant,
            accessModes: ['ReadWriteOnce'],
            resources: { requests: { storage: '1Gi' } },
          },
        }),
      },
    });
    await it.apply(all('one'));
    expect(await it.actions(all('other'))).toEqual({ disk: 'replace', claim: 'replace' });
  });

  test('an invalid value is an error, though its field cannot change either', async () => {
    const it = new Deployment(cluster());
    const set = (spec: ExpressionMap) => ({
      set: {
        manifest: object('apps/v1/StatefulSet', 'invalid', {
          spec: { ...selecting('a'), ...spec },
        }),
      },
    });
    await it.apply({ ...set({}), job: { manifest: job('invalid', {}) } });
    const problems = await refusal(
      it.plan({
        ...set({ podManagementPolicy: 'immutable' }),
        job: { manifest: job('invalid', { imagePullPolicy: 'Sometimes' }) },
      }),
    );
    expect(problems.map(({ path = [] }) => String(path.at(-1))).toSorted()).toEqual([
      'imagePullPolicy',
      'podManagementPolicy',
    ]);
  });

  test('a name that is not known yet means replacement', async () => {
    const it = new Deployment(cluster());
    await it.apply({ named: { manifest: object('ConfigMap', 'named') } });
    const next = {
      source: { manifest: object('ConfigMap', 'source') },
      named: { manifest: object('ConfigMap', read('source', 'uid')) },
    };
    expect(await it.actions(next)).toEqual({ source: 'create', named: 'replace' });
    await it.apply(next);
    expect(it.valueOf('named', 'object', 'metadata', 'name')).toBe(it.valueOf('source', 'uid'));
  });
}
