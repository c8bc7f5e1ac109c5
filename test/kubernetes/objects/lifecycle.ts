import { expect, test } from 'vitest';
import type { ExpressionMap } from '../../../src/model/expression.js';
import type { Cluster } from '../../support/clusters.js';
import { refusal } from '../../support/refusal.js';
import {
  actionsOf,
  countRequests,
  Deployment,
  object,
  read,
  workload,
} from '../objects-harness.js';

export function definition(
  kind: string,
  properties: ExpressionMap,
  scope = 'Namespaced',
  version = 'v1',
) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: 'object', properties: { spec: { type: 'object', properties } } };
  const versions = ['v1', 'v2'].map((name) => ({
    name,
    served: name === version,
    storage: name === 'v1',
    schema: { openAPIV3Schema },
  }));
  return object('apiextensions.k8s.io/v1/CustomResourceDefinition', `${plural}.example.test`, {
    spec: { group: 'example.test', scope, names: { kind, plural }, versions },
  });
}

export function testLifecycle(cluster: () => Cluster): void {
  test('many objects cost one write each, and one list when nothing has changed', async () => {
    const it = new Deployment(cluster());
    const many = Object.fromEntries(
      Array.from({ length: 40 }, (_, index) => [
        `m${index}`,
        { manifest: object('PodTemplate', `many-${index}`, { template: workloadTemplate(index) }) },
      ]),
    );
    const count = (work: () => Promise<unknown>) => countRequests(cluster(), 'podtemplates', work);
    expect(await count(() => it.apply(many))).toEqual({
      GET: 2,
      LIST: 1,
      APPLY: 40,
      'APPLY dry': 1,
    });
    expect(await count(async () => expect(await it.actions(many)).toEqual({}))).toEqual({
      GET: 2,
      LIST: 1,
    });
    await it.apply({});
    expect(await cluster().kubectl('get', 'podtemplates', '-o', 'name')).toBe('');
  });

  test('another spelling is no change, and is put to the server only once', async () => {
    const it = new Deployment(cluster());
    const web = (cpu: string | number, options = {}) => ({
      web: {
        manifest: workload('spelling', {}, { resources: { limits: { cpu } }, tty: false }),
        options,
      },
    });
    await it.apply(web(0.5));
    const container = ['manifest', 'spec', 'template', 'spec', 'containers', 0];
    expect(it.valueOf('web', ...container)).toEqual({
      name: 'main',
      image: 'web:1',
      resources: { limits: { cpu: '500m' } },
      tty: false,
    });
    expect(await it.actions(web('0.50'))).toEqual({});
    await it.apply(web('0.50'));
    const again = async () =>
      expect(await it.actions(web('0.50', { wait: true, timeout: 5 }))).toEqual({});
    expect(await countRequests(cluster(), 'deployments', again)).toEqual({ GET: 1 });
    expect(await it.actions(web(0.6))).toEqual({ web: 'update' });
  });

  test('a field that leaves the manifest leaves the object, and a deleted object comes back', async () => {
    const it = new Deployment(cluster());
    const map = (data: ExpressionMap) => ({
      map: { manifest: object('ConfigMap', 'fields', { data }) },
    });
    await it.apply(map({ a: '1', b: '' }));
    await it.apply(map({ a: '1', b: null }));
    expect(await cluster().kubectl('get', 'cm/fields', '-o=jsonpath={.data}')).toBe('{"a":"1"}');
    await cluster().kubectl('delete', 'cm/fields');
    expect(await it.actions(map({ a: '1' }))).toEqual({ map: 'create' });
  });

  test('a value that only apply can tell is planned locally, and may be respelled', async () => {
    const it = new Deployment(cluster());
    const web = (value: ExpressionMap[string], cpu: number) => ({
      manifest: workload(
        'late',
        {},
        { env: [{ name: 'A', value }], resources: { limits: { cpu } } },
      ),
    });
    await it.apply({ web: web('none', 1) });
    const both = {
      map: { manifest: object('ConfigMap', 'late') },
      web: web(read('map', 'uid'), 0.25),
    };
    expect(await it.actions(both)).toEqual({ map: 'create', web: 'update' });
    await it.apply(both);
    expect(await cluster().kubectl('get', 'deploy/late', '-o=jsonpath={..env[0].value}')).toBe(
      it.valueOf('map', 'uid'),
    );
    expect(await it.actions(both)).toEqual({});
  });

  test('a namespace, a definition and its resource go in one apply, as does a new field', async () => {
    const it = new Deployment(cluster());
    const all = (spec: ExpressionMap, version = 'v1') => {
      const properties = Object.fromEntries(
        Object.keys(spec).map((key) => [key, { type: 'integer' }]),
      );
      const options = { namespace: 'widgets' };
      return {
        space: { manifest: object('Namespace', 'widgets') },
        kind: { manifest: definition('Widget', properties, 'Namespaced', version) },
        wide: { manifest: definition('Region', {}, 'Cluster') },
        widget: {
          manifest: object(`example.test/${version}/Widget`, 'w', { spec }),
          options,
          after: ['space', 'kind'],
        },
        region: { manifest: object('example.test/v1/Region', 'r'), options, after: ['wide'] },
      };
    };
    await it.apply(all({ size: 1 }));
    expect(await it.actions(all({ size: 1 }))).toEqual({});
    await it.apply(all({ size: 1, weight: 2 }));
    expect(it.valueOf('widget', 'object', 'spec')).toEqual({ size: 1, weight: 2 });

    const uid = it.valueOf('widget', 'uid');
    await it.apply({
      ...all({ size: 1, weight: 2 }),
      kind: all({ size: 1, weight: 2 }, 'v2').kind,
    });
    const old = '/apis/example.test/v1/namespaces/widgets/widgets/w';
    await expect.poll(async () => (await cluster().request('GET', old)).status).toBe(404);
    expect(await it.actions(all({ size: 1, weight: 2 }, 'v2'))).not.toHaveProperty(
      'widget',
      'create',
    );
    await it.apply(all({ size: 1, weight: 2 }, 'v2'));
    expect(it.valueOf('widget', 'uid')).toBe(uid);

    await it.apply({});
    expect((await cluster().request('GET', '/api/v1/namespaces/widgets')).status).toBe(404);
  });

  test.each([
    ['an unknown field', object('ConfigMap', 'bad', { date: {} }), /\.date: field not declared/],
    ['an invalid value', workload('bad', { replicas: -1 }), /spec\.replicas: Invalid value: -1/],
    [
      'a version that is gone',
      object('apps/v1beta1/Deployment', 'bad'),
      /does not serve Deployment/,
    ],
    [
      'a generated name',
      { ...object('Pod', ''), metadata: { generateName: 'a-' } },
      /generateName/,
    ],
    ['a name that is a path', object('ConfigMap', '../secrets/a'), /metadata\.name must be/],
  ])('%s fails the plan', async (_case, manifest, message) => {
    const problems = await refusal(new Deployment(cluster()).plan({ bad: { manifest } }));
    expect(problems.map((it) => it.message).join('\n')).toMatch(message);
  });

  test('a webhook whose backend is not there yet fails the apply, and not the plan', async () => {
    const webhook = {
      name: 'gate.example.test',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: { service: { namespace: 'default', name: 'absent' } },
      rules: [
        {
          apiGroups: [''],
          apiVersions: ['v1'],
          operations: ['CREATE'],
          resources: ['limitranges'],
        },
      ],
    };
    const type = 'admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration';
    await new Deployment(cluster()).apply({
      gate: { manifest: object(type, 'gate', { webhooks: [webhook] }) },
    });
    const probe = () =>
      cluster().request(
        'POST',
        '/api/v1/namespaces/default/limitranges?dryRun=All',
        object('LimitRange', 'probe'),
      );
    await expect.poll(async () => (await probe()).status, { timeout: 60_000 }).toBe(500);

    const it = new Deployment(cluster());
    const gated = { gated: { manifest: object('LimitRange', 'gated'), options: { timeout: 0 } } };
    expect(await it.actions(gated)).toEqual({ gated: 'create' });
    expect((await it.attempt(gated)).problems[0]?.message).toContain('failed calling webhook');
    expect(it.state).toMatchObject({ resources: [], pending: [] });
  });

  test('a refusal at apply leaves nothing pending, and warnings are passed on', async () => {
    const it = new Deployment(cluster());
    const sketches = {
      lost: {
        manifest: object('ConfigMap', 'lost'),
        options: { namespace: 'nowhere', timeout: 0 },
      },
      old: { manifest: object('Endpoints', 'old') },
      odd: { manifest: object('rbac.authorization.k8s.io/v1/ClusterRole', 'a:b?c #d') },
    };
    const plan = await it.plan(sketches);
    expect(actionsOf(plan)).toEqual({ lost: 'create', old: 'create', odd: 'create' });
    const { problems } = await it.attempt(sketches, plan);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('"nowhere" not found'),
    ]);
    expect(it.warnings[0]?.message).toContain('deprecated');
    expect(it.valueOf('odd', 'object', 'metadata', 'name')).toBe('a:b?c #d');
    expect(it.state.pending).toEqual([]);
  });
}

function workloadTemplate(index: number) {
  return { spec: { containers: [{ name: 'main', image: `web:${index}` }] } };
}
