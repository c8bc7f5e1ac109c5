import { describe, expect, it } from 'vitest';
import { baseline } from '../../src/policy/baseline/index.js';
import {
  testAnalyzer,
  unknownValue,
  type JsonObject,
  type TestResource,
} from '../../src/policy/kit/index.js';

async function found(resource: TestResource, isDestroy = false): Promise<string[]> {
  const findings = await testAnalyzer(baseline, [resource], { isDestroy });
  return findings.map(({ level, rule, property }) => `${level} ${rule} ${property}`.trim());
}

const type = 'kubernetes_manifest';
const pod = (spec: JsonObject): TestResource => ({
  type,
  after: { manifest: { kind: 'Pod', spec } },
});
const privileged = [{ securityContext: { privileged: true } }];

describe('workloads', () => {
  const spec = { template: { spec: { initContainers: privileged } } };
  const flag = 'template.spec.initContainers[0].securityContext.privileged';

  it.each<[string, JsonObject, string]>([
    [type, { manifest: { kind: 'DaemonSet', spec } }, `manifest.spec.${flag}`],
    [
      type,
      { manifest: { kind: 'CronJob', spec: { jobTemplate: { spec } } } },
      `manifest.spec.jobTemplate.spec.${flag}`,
    ],
    [
      type,
      { manifest: { kind: 'Pod', spec: { ephemeralContainers: privileged } } },
      'manifest.spec.ephemeralContainers[0].securityContext.privileged',
    ],
    ['kubernetes:apps/v1:Deployment', { kind: 'Deployment', spec }, `spec.${flag}`],
    [
      'aws_ecs_task_definition',
      { container_definitions: '[{"privileged":true}]' },
      'container_definitions',
    ],
  ])('finds a privileged container in %s %j', async (type, after, property) => {
    expect(await found({ type, after })).toEqual([`mandatory privileged-container ${property}`]);
  });

  it('passes over what is unknown', async () => {
    const containers = [{ image: unknownValue, securityContext: { privileged: unknownValue } }];
    expect(await found(pod({ containers, hostPID: unknownValue, volumes: unknownValue }))).toEqual(
      [],
    );
    expect(await found({ type, after: { manifest: unknownValue } })).toEqual([]);
  });

  it.each([
    ['/var/run/docker.sock', true, 'mandatory'],
    ['/', false, 'mandatory'],
    ['/', true, 'advisory'],
    ['/var/log', false, 'advisory'],
  ])('takes the host path %s, read-only %s, as %s', async (path, readOnly, level) => {
    const containers = [{ volumeMounts: [{ name: 'host', readOnly }] }];
    expect(
      await found(pod({ containers, volumes: [{ name: 'host', hostPath: { path } }] })),
    ).toEqual([`${level} host-path manifest.spec.volumes[0].hostPath.path`]);
  });

  it.each([
    ['nginx', 1],
    ['nginx:latest', 1],
    ['registry.example:5000/nginx', 1],
    ['registry.example:5000/nginx:1.27', 0],
    ['nginx:latest@sha256:00', 0],
  ])('finds the image %s unpinned %i times', async (image, count) => {
    expect(await found(pod({ containers: [{ image }] }))).toHaveLength(count);
  });
});

describe('bindings', () => {
  it.each([
    ['cluster-admin', 'Group', 'system:authenticated', ['mandatory']],
    ['edit', 'User', 'system:anonymous', ['mandatory']],
    ['cluster-admin', 'ServiceAccount', 'default', ['advisory']],
    ['cluster-admin', 'Group', 'operators', []],
    ['system:discovery', 'Group', 'system:authenticated', []],
  ])('takes %s for the %s %s as %j', async (role, kind, name, levels) => {
    const [reference, subjects] = [{ kind: 'ClusterRole', name: role }, [{ kind, name }]];
    const manifest = { kind: 'ClusterRoleBinding', roleRef: reference, subjects };
    expect(await found({ type, after: { manifest } })).toEqual(
      levels.map((level) => `${level} cluster-admin manifest.subjects[0].name`),
    );
    const after = { role_ref: [reference], subject: subjects };
    expect(await found({ type: 'kubernetes_cluster_role_binding_v1', after })).toEqual(
      levels.map((level) => `${level} cluster-admin subject[0].name`),
    );
  });
});

describe('data loss', () => {
  const claim = { kind: 'PersistentVolumeClaim' };
  const kept = { ...claim, metadata: { annotations: { 'helm.sh/resource-policy': 'keep' } } };
  const table = { type: 'aws_dynamodb_table', before: {} };

  it.each<[TestResource, string[]]>([
    [table, ['mandatory']],
    [{ ...table, action: 'replace' }, ['mandatory']],
    [{ ...table, action: 'update' }, []],
    [{ ...table, action: 'forget' }, []],
    [{ type: 'aws_sqs_queue', before: {} }, ['advisory']],
    [{ type: 'aws_vpc', before: {} }, []],
    [{ type: 'kubernetes_namespace_v1', before: {} }, ['mandatory']],
    [{ type, before: { manifest: claim } }, ['mandatory']],
    [{ type, before: { manifest: claim, preexisting: true } }, []],
    [{ type, before: { manifest: { kind: 'PersistentVolume' } } }, ['advisory']],
    [{ type, before: { manifest: kept } }, []],
    [{ type, before: { manifest: kept, preexisting: false } }, ['mandatory']],
  ])('takes %j as %j, and as advice in a destroy', async (resource, levels) => {
    expect(await found(resource)).toEqual(levels.map((level) => `${level} data-loss`));
    expect(await found(resource, true)).toEqual(levels.map(() => 'advisory data-loss'));
  });
});
