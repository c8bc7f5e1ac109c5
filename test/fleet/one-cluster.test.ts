import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { until, type Project } from '../support/project.js';
import { kubernetesBlueprint, resources, TestFleet } from './shop.js';

const configMap = (name: string, properties = '', rest = ''): string =>
  `  ${name}: {type: ${resources}.ConfigMap, properties: {definition: {metadata: {name: ${name}}}, ${properties}}, ${rest}}\n`;

const nodes = (text: string): string => kubernetesBlueprint(`node_templates:\n${text}`);

async function refusal(project: Project, ...words: string[]): Promise<string> {
  const { code, stderr } = await project.run('apply', '--yes', ...words);
  expect(code).toBe(1);
  return stderr;
}

describeWith(['kubernetes'], 'a deployment with no fleet', () => {
  const fleet = new TestFleet(2);
  const has = async (number: number, name: string, namespace = 'default'): Promise<boolean> => {
    const path = `/api/v1/namespaces/${namespace}/configmaps/${name}`;
    return (await fleet.cluster(number).request('GET', path)).status === 200;
  };

  it('does not follow a switch of the current context', async () => {
    const project = fleet.project({
      'blueprint.yaml': nodes(configMap('stays')),
      other: 'current-context: c2',
    });
    await project.apply();
    project.environment['KUBECONFIG'] = `other:${project.environment['KUBECONFIG']}`;
    expect(await refusal(project)).toMatch(/lives at .*"c1".*current one is .*"c2"/);
    expect([await has(1, 'stays'), await has(2, 'stays')]).toEqual([true, false]);
    await project.must('destroy', '--yes');
    expect(await has(1, 'stays')).toBe(false);
  });

  it('keeps the object of a node that is renamed, and refuses two nodes for one object', async () => {
    const project = fleet.project({ 'blueprint.yaml': nodes(configMap('named')) });
    await project.apply();
    project.edit('blueprint.yaml', '  named:', '  renamed:');
    expect(await project.apply()).toContain(
      'kubernetes_manifest.named -> kubernetes_manifest.renamed',
    );
    project.write('blueprint.yaml', project.read('blueprint.yaml') + configMap('named'));
    expect(await refusal(project)).toContain('It is the same object as');
    await project.must('destroy', '--yes');
    expect(await has(1, 'named')).toBe(false);
  });

  it('leaves an object that was there before, and never creates first under one name', async () => {
    await fleet.cluster(1).kubectl('create', 'configmap', 'theirs');
    const first = configMap('ours', '', 'lifecycle: {create_before_destroy: true}');
    const project = fleet.project({ 'blueprint.yaml': nodes(configMap('theirs') + first) });
    await project.apply();
    expect(await refusal(project, '--replace', 'theirs')).toContain('existed before');
    expect(await refusal(project, '--replace', 'ours')).toContain('the two have one name');
    expect(await project.actions('--destroy')).toEqual({
      'kubernetes_manifest.ours': 'delete',
      'kubernetes_manifest.theirs': 'forget',
    });
    await project.must('destroy', '--yes');
    expect([await has(1, 'theirs'), await project.addresses()]).toEqual([true, []]);
  });

  it('does not delete a namespace under an object that stays', async () => {
    const space = `  space: {type: ${resources}.Namespace, properties: {definition: {metadata: {name: home}}}}\n`;
    const project = fleet.project({
      'blueprint.yaml': nodes(space + configMap('inner', 'options: {namespace: home}')),
    });
    await project.apply();
    expect(await refusal(project, '--replace', 'space')).toContain(
      'would also delete kubernetes_manifest.inner',
    );
    await project.apply('--replace', 'space', '--replace', 'inner');
    project.edit('blueprint.yaml', space, '');
    expect(await refusal(project)).toContain('would also delete kubernetes_manifest.inner');
    expect(await has(1, 'inner', 'home')).toBe(true);
  });

  it('keeps an object that is only read from now on, or whose new node is left out', async () => {
    const project = fleet.project({ 'blueprint.yaml': nodes(configMap('shared')) });
    await project.apply();
    project.edit('blueprint.yaml', '  shared:', '  other:');
    expect(await project.actions('--exclude', 'other')).toEqual({});
    project.write('blueprint.yaml', nodes(configMap('shared', 'use_external_resource: true')));
    await project.apply();
    expect(await has(1, 'shared')).toBe(true);
  });

  it("does not take a release's objects or namespace from the nodes that keep them", async () => {
    const release = `  app:
    type: cloudify.nodes.helm.Release
    properties: {client_config: {configuration: {}}, resource_config: {name: app, chart: ./chart}}
`;
    const withHelm = (text: string): string =>
      nodes(text).replace('node_templates', '  - plugin:cloudify-helm-plugin\nnode_templates');
    const tenant = configMap('tenant', 'options: {namespace: charted}', 'relationships: []');
    const project = fleet.project({
      'blueprint.yaml': withHelm(release),
      'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
      'chart/templates/map.yaml': '{apiVersion: v1, kind: ConfigMap, metadata: {name: member}}',
      'chart/templates/space.yaml': '{apiVersion: v1, kind: Namespace, metadata: {name: charted}}',
    });
    await project.apply();
    expect((await project.plan()).resource_changes.map(({ address }) => address)).toEqual([
      'helm_release.app',
      'kubernetes_manifest.app["ConfigMap/member"]',
      'kubernetes_manifest.app["Namespace/charted"]',
    ]);
    project.write('blueprint.yaml', withHelm(configMap('member')));
    expect(await refusal(project)).toContain('would also delete kubernetes_manifest.member');
    project.write('blueprint.yaml', withHelm(release + tenant));
    await project.apply();
    project.remove('chart/templates/space.yaml');
    expect(await refusal(project)).toContain('would also delete kubernetes_manifest.tenant');
  });

  it('shows and stores no Secret data or credential that is typed into its files', async () => {
    const { server, token, caFile } = fleet.cluster(1);
    const access = `client_config: {configuration: {api_options: {host: '${server}', api_key: ${token}, ssl_ca_cert: ${caFile}}}}`;
    const project = fleet.project({
      'blueprint.yaml': kubernetesBlueprint(`  - plugin:cloudify-helm-plugin
node_templates:
  inline:
    type: ${resources}.Secret
    properties: {${access}, definition: {metadata: {name: inline}, stringData: {key: marker-inline}}}
    interfaces: {cloudify.interfaces.lifecycle: {start: start.sh}}
  filed: {type: ${resources}.FileDefinedResource, properties: {file: {resource_path: secret.yaml}}}
  charted:
    type: cloudify.nodes.helm.Release
    properties:
      client_config: {configuration: {}}
      resource_config: {name: charted, chart: ./chart, values_file: values.yaml}`),
      'start.sh': 'true',
      'secret.yaml':
        '{apiVersion: v1, kind: Secret, metadata: {name: filed}, stringData: {key: marker-filed}}',
      'values.yaml': 'key: marker-charted',
      'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
      'chart/templates/secret.yaml':
        'apiVersion: v1\nkind: Secret\nmetadata: {name: charted}\nstringData: {key: {{ .Values.key }}}',
    });
    const texts = [
      await project.must('plan', '--out', 'saved'),
      await project.must('plan', '--json'),
      await project.apply('saved'),
      await project.must('plan', '--destroy', '--json'),
      project.read('saved'),
      project.storedText(),
    ];
    expect(
      texts.map((text) => text.match(new RegExp(`marker-\\w+|bWFya2Vy|${token}`, 'g'))),
    ).toEqual(texts.map(() => null));
  });

  it('makes a cluster and what runs on it in one apply', async () => {
    const { kubeconfig, server, token, caFile } = fleet.cluster(2);
    const after = 'relationships: [{type: cloudify.relationships.depends_on, target: cluster}]';
    const reached = (configuration: string): string =>
      `client_config: {configuration: ${configuration}}`;
    const options = (host: string): string =>
      reached(
        `{api_options: {host: ${host}, api_key: {get_secret: token}, ssl_ca_cert: ${caFile}}}`,
      );
    const project = fleet.project({
      'blueprint.yaml': nodes(
        '  cluster: {type: cloudify.nodes.Root, interfaces: {cloudify.interfaces.lifecycle: {create: make.sh}}}\n' +
          configMap('by-file', reached('{manager_file_path: made.kubeconfig}'), after) +
          configMap('by-attribute', options('{get_attribute: [cluster, endpoint]}'), after) +
          configMap('by-host', options(`'${server}'`), after),
      ),
      'make.sh': `touch asked; until [ -e started ]; do sleep 0.1; done
cp ${kubeconfig} made.kubeconfig
ctx instance runtime_properties endpoint ${server}`,
    });
    project.environment['TOPOPLAN_SECRET_token'] = token;
    await fleet.cluster(2).stop();
    const applying = project.apply();
    await Promise.race([until(() => project.has('asked')), applying]);
    await fleet.cluster(2).start();
    project.write('started', '');
    await applying;
    const names = ['by-file', 'by-attribute', 'by-host'];
    expect(await Promise.all(names.map((name) => has(2, name)))).toEqual([true, true, true]);
    expect(await project.actions()).toEqual({});
    expect(project.storedText()).not.toContain(token);
  });
});
