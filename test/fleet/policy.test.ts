import { expect, it } from 'vitest';
import type { Finding } from '../../src/model/finding.js';
import { describeWithPulumi, housePack } from '../policy/pulumi-setting.js';
import { describeWith } from '../support/programs.js';
import type { Project } from '../support/project.js';
import { kubernetesBlueprint, onEveryEdge, TestFleet } from './shop.js';

async function denials(project: Project): Promise<string[]> {
  const { findings } = JSON.parse((await project.run('plan', '--json')).stdout) as {
    findings: Finding[];
  };
  return findings
    .filter(({ level }) => level === 'mandatory')
    .map(({ analyzer, rule, address, file }) => `${analyzer}/${rule} ${address} ${file}`);
}

describeWith(['kubernetes'], 'policy on clusters', () => {
  const fleet = new TestFleet(3);

  describeWithPulumi('with a Pulumi policy pack', () => {
    it("denies by each cluster's own inputs, as it is configured", async () => {
      const pack = `analyzers: [{use: '${housePack}', config: {minimum-replicas: {replicas: 3}}}]`;
      const project = fleet.shop('packed', onEveryEdge, pack);
      expect(await denials(project)).toEqual(
        ['c1', 'c3'].map(
          (id) =>
            `house-rules/minimum-replicas kubernetes_manifest.web["acme+${id}"] blueprint.yaml`,
        ),
      );
      expect((await project.run('apply', '--yes')).code).toBe(5);
      expect(await fleet.webs('packed')).toEqual([null, null, null]);
      await project.apply('-i', 'replicas=3');
    });
  });

  it('sees the objects that a Helm release renders', async () => {
    const project = fleet.project({
      'blueprint.yaml': kubernetesBlueprint(`  - plugin:cloudify-helm-plugin
node_templates:
  app:
    type: cloudify.nodes.helm.Release
    properties: {client_config: {configuration: {}}, resource_config: {name: app, chart: ./chart}}`),
      'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
      'chart/templates/pod.yaml': `apiVersion: v1
kind: Pod
metadata: {name: root}
spec: {containers: [{name: root, image: 'root:1', securityContext: {privileged: true}}]}`,
      'topoplan.yaml': 'analyzers: [baseline]',
    });
    expect(await denials(project)).toEqual([
      expect.stringMatching(
        /^baseline\/privileged\S* kubernetes_manifest.app\["Pod\/root"\] blueprint.yaml/,
      ),
    ]);
    expect((await project.run('apply', '--yes')).code).toBe(5);
    expect(await fleet.cluster(1).helm('list', '--short')).toBe('');
  });
});
