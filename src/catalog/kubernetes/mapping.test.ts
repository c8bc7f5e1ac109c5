import { describe, expect, it } from 'vitest';
import { mapText, resourceIn, workedOut } from '../../../test/support/mapped-nodes.js';
import { refusal } from '../../../test/support/refusal.js';
import { inputsOf } from '../../model/expression.js';
import { valueAt, type Path } from '../../model/path.js';
import { unknown, type Value } from '../../model/value.js';

const named = 'definition: {metadata: {name: web}}';
const metadata = { name: 'web' };
const tasks = 'kubernetes.cloudify_kubernetes.tasks';

function node(type: string, properties = named, rest = ''): string {
  const name = type.includes('.') ? type : `cloudify.kubernetes.resources.${type}`;
  return `node_templates:\n  web: {type: ${name}, properties: {${properties}}, ${rest}}`;
}

const operations = (text: string): string =>
  `interfaces: {cloudify.interfaces.lifecycle: {${text}}}`;
const call = (method: string): string =>
  `{api: AutoscalingV1Api, method: ${method}_namespaced_horizontal_pod_autoscaler}`;

describe('an inline definition', () => {
  it.each<[string, Value]>([
    [node('ConfigMap'), { apiVersion: 'v1', kind: 'ConfigMap', metadata }],
    [node('ServiceAccount'), { apiVersion: 'v1', kind: 'ServiceAccount', metadata }],
    [
      node('cloudify.nodes.kubernetes.resources.Deployment'),
      { apiVersion: 'apps/v1', kind: 'Deployment', metadata },
    ],
    [
      `node_types: {my.Reader: {derived_from: cloudify.kubernetes.resources.ClusterRole}}\n${node('my.Reader')}`,
      { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata },
    ],
    [
      node(
        'ServiceAccount',
        'definition: {metadata: {name: web}, automountServiceAccountToken: false}',
      ),
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata, automountServiceAccountToken: false },
    ],
    [
      node(
        'StatefulSet',
        'definition: {kind: a.b.Secret, metadata: {name: web}, string_data: {my_key: a}}',
      ),
      { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { my_key: { secret: 'a' } } },
    ],
    [
      node(
        'CustomObject',
        'definition: {kind: Cron, metadata: {name: web}}, options: {group: a.io, version: v2, plural: crons}',
      ),
      { apiVersion: 'a.io/v2', kind: 'Cron', metadata },
    ],
    [
      node(
        'CustomBlueprintDefinedResource',
        `${named}, api_mapping: {create: ${call('create')}, read: ${call('read')}, delete: ${call('delete')}}`,
      ),
      { apiVersion: 'autoscaling/v1', kind: 'HorizontalPodAutoscaler', metadata },
    ],
    [
      node(
        'Pod',
        named,
        operations('create: {inputs: {definitions_additions: {metadata: {labels: {a: b}}}}}'),
      ),
      { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web', labels: { a: 'b' } } },
    ],
    [
      node('Pod', named, operations('create: {inputs: {definition: {metadata: {name: other}}}}')),
      { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'other' } },
    ],
  ])('completes %s', async (body, manifest) => {
    expect(workedOut((await resourceIn(body)).inputs.manifest ?? null)).toEqual(manifest);
  });

  it('completes one that is late as a whole, once it is known', async () => {
    const { inputs, requires } = await resourceIn(
      node('ConfigMap', 'definition: {get_attribute: [SELF, d]}'),
    );
    expect(workedOut(inputs)).toMatchObject({ manifest: '?' });
    expect(workedOut(inputs, { d: { metadata, spec: {} } })).toMatchObject({
      manifest: { kind: 'ConfigMap', metadata },
    });
    expect(requires).toContain('Namespace/*');
  });

  it('names the inputs that feed the data of a Secret, and no others', async () => {
    const definition =
      'definition: {metadata: {name: {get_input: n}}, stringData: {p: {get_input: p}}}';
    const { sensitive } = await resourceIn(
      `inputs: {n: {default: a}, p: {default: b}}\n${node('Secret', definition)}`,
    );
    expect(inputsOf(sensitive)).toEqual(['p']);
  });

  it('goes on where inputs are missing', async () => {
    const properties = ['definition', 'options', 'use_if_exists', 'client_config'].map(
      (name) => `${name}: {get_input: a}`,
    );
    const { mode } = await resourceIn(`inputs: {a: {}}\n${node('Pod', properties.join(', '))}`, {
      missingInputs: 'unknown',
    });
    expect(mode).toBe('managed');
  });
});

describe("a node's properties", () => {
  it.each<[string, string, Value]>([
    ['use_if_exists: true', 'managed', { wait: false }],
    [
      'use_if_exists: false, validate_resource_status: true',
      'managed',
      { if_exists: 'refuse', wait: true },
    ],
    ['use_external_resource: true', 'data', {}],
    [
      'use_external_resource: true, create_if_missing: true',
      'managed',
      { if_exists: 'leave', wait: false },
    ],
    [
      'options: {namespace: default, grace_period_seconds: 0, timeout: 9}',
      'managed',
      { grace_period_seconds: 0, timeout: 9, wait: false },
    ],
  ])('maps %s', async (properties, expectedMode, expected) => {
    const { mode, inputs } = await resourceIn(node('ConfigMap', `${named}, ${properties}`));
    expect(mode).toBe(expectedMode);
    expect(workedOut({ ...inputs, manifest: null })).toEqual(
      Object.assign({ manifest: null, namespace: 'default' }, expected),
    );
  });

  it('maps ignore_changes', async () => {
    const lifecycle = 'lifecycle: {ignore_changes: [definition.spec.replicas, options.namespace]}';
    const { ignoreChanges } = await resourceIn(node('Deployment', named, lifecycle));
    expect(ignoreChanges).toEqual([['manifest', 'spec', 'replicas'], ['namespace']]);
  });

  it.each([
    [node('Pod', `${named}, options: {export: true}`), 'unsupported-operation', 'options.export'],
    [node('Pod', `${named}, options: {namespce: a}`), 'unknown-property', 'options.namespce'],
    [
      node('Pod', `${named}, use_if_exists: {get_attribute: [SELF, a]}`),
      'unsupported-operation',
      'use_if_exists',
    ],
    [node('Pod', 'definition: {}'), 'invalid-manifest', 'metadata.name'],
    [node('BlueprintDefinedResource'), 'invalid-manifest', 'kind'],
    [node('Pod', named, operations("delete: ''")), 'unsupported-operation', 'delete'],
    [
      node('Pod', named, operations('create: {inputs: {colour: red}}')),
      'unsupported-operation',
      'colour',
    ],
    [
      node('Pod', named, operations('delete: {inputs: {definition: {kind: A}}}')),
      'unsupported-operation',
      'delete.inputs.definition',
    ],
    [
      node('Pod', named, operations(`start: ${tasks}.resource_update`)),
      'unsupported-operation',
      'resource_update',
    ],
  ])('refuses %s', async (body, code, cause) => {
    const [found] = await refusal(mapText(body));
    expect(found).toMatchObject({ code, line: 2 });
    expect(found?.message).toContain(cause);
  });

  it('reports several mistakes at once', async () => {
    const found = await refusal(mapText(node('Pod', 'definition: {}, options: {a: 1, b: 2}')));
    expect(found).toHaveLength(3);
  });

  it('leaves a node whose create is a script', async () => {
    const { mapped } = await mapText(node('Pod', named, operations('create: make.sh')), {
      files: { 'make.sh': '' },
    });
    expect(mapped.size).toBe(0);
  });
});

describe('prerequisites', () => {
  const definition = (text: string): string => node('Ingress', `definition: {${text}}`);
  const crd =
    'kind: CustomResourceDefinition, metadata: {name: c}, spec: {group: a.io, names: {kind: Cron}}';
  const late = '{get_attribute: [SELF, a]}';

  it.each([
    ['kind: Namespace, metadata: {name: a}', 'kind: Pod, metadata: {name: p, namespace: a}', true],
    ['kind: Namespace, metadata: {name: a}', 'kind: Pod, metadata: {name: p, namespace: b}', false],
    [
      `kind: Namespace, metadata: {name: ${late}}`,
      'kind: Pod, metadata: {name: p, namespace: b}',
      true,
    ],
    [
      'kind: Namespace, metadata: {name: a}',
      `kind: Pod, metadata: {name: p, namespace: ${late}}`,
      true,
    ],
    [crd, 'apiVersion: a.io/v1, kind: Cron, metadata: {name: p}', true],
    [crd, 'apiVersion: b.io/v1, kind: Cron, metadata: {name: p}', false],
    [
      'kind: ServiceAccount, metadata: {name: a}',
      'kind: Pod, metadata: {name: p}, spec: {serviceAccountName: a}',
      true,
    ],
    [
      'kind: Role, metadata: {name: a}',
      'kind: RoleBinding, metadata: {name: p}, roleRef: {kind: Role, name: a}',
      true,
    ],
  ])('orders {%s} before {%s}: %s', async (first, second, expected) => {
    const { provides } = await resourceIn(definition(first));
    const { requires } = await resourceIn(definition(second));
    expect(requires.some((name) => provides.includes(name))).toBe(expected);
  });
});

describe('the kubernetes attribute', () => {
  const object = { status: { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } } };

  it.each<[Value, Path, Value]>([
    [object, ['status', 'load_balancer', 'ingress', 0, 'ip'], '192.0.2.1'],
    [object, ['status', 'absent', 0], null],
    [unknown, ['status'], '?'],
    [unknown, ['metadata', 'name'], 'web'],
  ])('reads %j at %j', async (live, path, expected) => {
    const attribute = (await mapText(node('Service'))).mapped
      .get('web')
      ?.attributes.get('kubernetes');
    const read = (_: number, at: Path) =>
      valueAt({ manifest: { metadata }, object: live }, at) ?? null;
    expect(workedOut(attribute?.(read, path) ?? 'no attribute')).toEqual(expected);
  });
});
