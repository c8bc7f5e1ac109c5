import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { startClusters } from '../support/clusters.js';
import { listen, startFrontEnd } from '../support/clusters/front-ends.js';
import { describeWith } from '../support/programs.js';
import { describeOnAws, runsAllExamples } from './account.js';

/** moto's clusters have no server. This passes on its answers, with a real one's address in them. */
async function startEks(moto: string, server: string, caFile: string): Promise<string> {
  const certificateAuthority = { data: readFileSync(caFile, 'base64') };
  const relay = createServer((incoming, response) => {
    const { method, headers, url } = incoming;
    const onward = request(`${moto}${url}`, { method, headers }, (answer) => {
      void text(answer).then((body) => {
        const reply = JSON.parse(body || '{}') as { cluster?: object };
        reply.cluster &&= { ...reply.cluster, endpoint: server, certificateAuthority };
        const { 'content-length': _, ...kept } = answer.headers;
        response.writeHead(answer.statusCode ?? 502, kept).end(JSON.stringify(reply));
      });
    });
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  return `http://127.0.0.1:${(await listen(relay)).port}`;
}

const link = `relationships: [{ type: cloudify.relationships.aws.eks.connected_to_eks_cluster, target: cluster }]`;
const client = `client_config: { configuration: { file_content: { get_attribute: [cluster, kubeconf] } } }`;

const nodes = `  - plugin:cloudify-kubernetes-plugin
  - plugin:cloudify-helm-plugin
node_templates:
  cluster:
    type: cloudify.nodes.aws.eks.Cluster
    properties:
      resource_config:
        kwargs:
          name: main
          version: ''
          roleArn: 'arn:aws:iam::123456789012:role/eks'
          resourcesVpcConfig: { subnetIds: [subnet-1, subnet-2], endpointPublicAccess: true, publicAccessCidrs: [10.0.0.0/8] }
  workers:
    type: cloudify.nodes.aws.eks.NodeGroup
    properties:
      resource_config:
        kwargs: { nodegroupName: workers, remoteAccess: { ec2SshKey: key }, subnets: [subnet-1], nodeRole: 'arn:aws:iam::123456789012:role/node' }
    ${link}
  settings:
    type: cloudify.kubernetes.resources.ConfigMap
    properties:
      ${client}
      definition: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings } }
    ${link}
  release:
    type: cloudify.nodes.helm.Release
    properties:
      ${client}
      resource_config: { name: web, chart: ./chart }
    ${link}
  reader:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: read.sh, inputs: { config: { get_attribute: [cluster, kubeconf] } } }
    ${link}
outputs:
  config: { value: { get_attribute: [cluster, kubeconf] } }
  server: { value: { get_attribute: [cluster, kubeconf, clusters, 0, cluster, server] } }`;

describeWith(['kubernetes'], 'an EKS cluster', () => {
  describeOnAws('its kubeconf', (account) => {
    it('reaches the cluster with a secret token that is new on each run and changes no plan', async () => {
      const servers = await startClusters(1);
      onTestFinished(() => servers.stop());
      const [cluster] = servers.clusters;
      if (!cluster) throw new Error('No cluster has started.');
      const front = await startFrontEnd(cluster, servers.serving, {
        handle: ({ forward }) => forward({ headers: { authorization: `Bearer ${cluster.token}` } }),
      });
      const takeTokens = (): string[] => [
        ...new Set(front.requests.splice(0).map(({ headers }) => headers.authorization ?? '')),
      ];
      const ours = account.withNodes(nodes, {
        'read.sh': '#!/bin/sh\necho "$config" | grep -q k8s-aws-v1\n',
        'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
        'chart/templates/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: web }\n',
      });
      const moto = ours.environment['AWS_ENDPOINT_URL'] ?? '';
      ours.environment['AWS_ENDPOINT_URL_EKS'] = await startEks(moto, front.server, cluster.caFile);
      ours.environment['PATH'] = servers.environment.PATH;

      const shown = await ours.apply();
      const first = takeTokens();
      expect(first).toEqual([expect.stringMatching(/^Bearer k8s-aws-v1\./)]);
      expect(shown + ours.storedText()).not.toMatch(/k8s-aws-v1\.\w/);
      expect(await ours.output('server')).toContain(front.server);
      expect(await cluster.kubectl('get', 'configmaps', '-o', 'name')).toMatch(/settings\n.*web/);
      expect(await account.call('eks', 'list_nodegroups', { clusterName: 'main' })).toMatchObject({
        nodegroups: ['workers'],
      });

      expect(await ours.must('plan')).toContain('No changes');
      const second = takeTokens();
      expect(second).toHaveLength(1);
      expect(second).not.toEqual(first);

      // The provider takes over a minute to confirm that a cluster is gone.
      const only = runsAllExamples ? [] : ['--target', 'settings', '--target', 'release'];
      await ours.must('destroy', '--yes', ...only);
      expect(takeTokens()).not.toContain(first[0]);
      expect(await cluster.kubectl('get', 'configmaps', '-o', 'name')).not.toMatch(/settings|web/);
      expect(await account.call('eks', 'list_clusters')).toMatchObject({
        clusters: runsAllExamples ? [] : ['main'],
      });
    });
  });
});
