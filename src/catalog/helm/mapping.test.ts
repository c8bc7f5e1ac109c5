import { describe, expect, it } from 'vitest';
import { mapText, resourceIn, workedOut } from '../../../test/support/mapped-nodes.js';
import { refusal } from '../../../test/support/refusal.js';
import { valueAt, type Path } from '../../model/path.js';
import type { Value } from '../../model/value.js';

const url = 'https://charts.example';
const files = {
  'charts/web/Chart.yaml': 'a',
  'web.tgz': 'b',
  'one.yaml': 'a: 1',
  'two.yaml': 'a: 2',
};

function release(config: string, { binary = '', properties = '', rest = '' } = {}): string {
  return `node_templates:
  web:
    type: cloudify.nodes.helm.Release
    properties: {resource_config: {name: web, ${config}}, ${properties}}
    relationships: [{type: cloudify.helm.relationships.run_on_host, target: helm}]
    ${rest}
  helm: {type: cloudify.nodes.helm.Binary, properties: {${binary}}}
  repo:
    type: cloudify.nodes.helm.Repo
    properties: {resource_config: {name: shop, repo_url: '${url}', flags: [{name: password, value: p}]}}`;
}

const repository = { url, flags: [{ name: 'password', value: { secret: 'p' } }] };

describe('a release', () => {
  it.each<[string, Value]>([
    ['chart: shop/web', { chart: 'web', repository }],
    [
      `chart: other/web, flags: [{name: repo, value: '${url}'}]`,
      { chart: 'web', repository: { url } },
    ],
    ["chart: 'oci://registry.example/web'", { chart: 'oci://registry.example/web' }],
    ['chart: ./charts/web/', { chart: './charts/web/', chart_files: { 'Chart.yaml': 'YQ==' } }],
    ['chart: charts/web', { chart: 'charts/web', chart_files: { 'Chart.yaml': 'YQ==' } }],
    [
      `chart: web.tgz, values_file: one.yaml, set_values: [{name: a, value: 3}],
        flags: [{name: values, value: two.yaml}, {name: namespace, value: n}, {name: atomic}, {name: atomic}]`,
      {
        chart: 'web.tgz',
        chart_files: { '': 'Yg==' },
        values: ['a: 1', 'a: 2'],
        set: [{ name: 'a', value: 3 }],
        namespace: 'n',
        flags: [{ name: 'atomic' }],
      },
    ],
  ])('maps %s', async (config, expected) => {
    const { mapped, resources } = await mapText(release(config), { files });
    expect(mapped.get('web')?.standsFor).toBe('start');
    expect(resources.map(({ inputs }) => workedOut(inputs))).toEqual([
      Object.assign({ name: 'web', timeout: 900 }, expected),
    ]);
  });

  it.each<[string, Value]>([
    [`installation_source: '${url}/helm.tgz'`, { source: `${url}/helm.tgz` }],
    [
      `installation_source: '${url}', use_existing_resource: true, helm_config: {executable_path: /h}`,
      { path: '/h' },
    ],
  ])('takes its program from a Binary with %s', async (binary, helm) => {
    const { inputs } = await resourceIn(release('chart: shop/web', { binary }));
    expect(workedOut(inputs.helm ?? null)).toEqual(helm);
  });

  it('is only read when it is external', async () => {
    const { mode, inputs } = await resourceIn(
      release('chart: absent', { properties: 'use_external_resource: true' }),
    );
    expect([mode, workedOut(inputs)]).toEqual(['data', { name: 'web', timeout: 900 }]);
  });

  it.each([
    [release('chart: other/web'), 'missing-chart'],
    [release('chart: shop/web, values_file: absent.yaml'), 'missing-file'],
    [release('chart: shop/web, flags: {get_attribute: [SELF, a]}'), 'unsupported-operation'],
    [
      release('chart: shop/web', {
        rest: 'interfaces: {cloudify.interfaces.lifecycle: {delete: {inputs: {flags: [{name: keep-history}]}}}}',
      }),
      'unsupported-operation',
    ],
  ])('refuses %s', async (body, code) => {
    expect(await refusal(mapText(body))).toMatchObject([{ code, file: 'main.yaml' }]);
  });
});

describe('attributes', () => {
  const value = {
    status: { version: 2 },
    objects: { 'Service/web': { kind: 'Service' } },
    live: { 'Service/web': { spec: { clusterIP: '192.0.2.1' } } },
  };

  async function read(node: string, name: string, path: Path): Promise<Value> {
    const { mapped } = await mapText(release('chart: shop/web'));
    const attribute = mapped.get(node)?.attributes.get(name);
    return workedOut(attribute?.((_, at) => valueAt(value, at) ?? null, path) ?? null);
  }

  it.each<[string, string, Path, Value]>([
    ['helm', 'executable_path', [], 'helm'],
    ['repo', 'list_output', [], [{ name: 'shop', url }]],
    ['web', 'install_output', [], { version: 2, manifest: value.objects }],
    ['web', 'status_output', ['version'], 2],
    ['web', 'status_output', ['manifest', 'Service/web', 'kind'], 'Service'],
    ['web', 'kubernetes_status', ['Service/web', 'spec', 'cluster_ip'], '192.0.2.1'],
  ])('gives %s its %s at %j', async (node, name, path, expected) => {
    expect(await read(node, name, path)).toEqual(expected);
  });

  it("refuses the plugin's key for an object, and does not give null", async () => {
    const found = await refusal(read('web', 'kubernetes_status', ['web_templates_service']));
    expect(found).toMatchObject([{ code: 'unknown-attribute' }]);
  });
});
