import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import { exported, reply } from '../support/cloudify-export.js';
import { describeOnGoogle, node, onGoogle } from './google.js';
import { selfLinkOf } from './stand-in.js';

const shop = 'projects/shop';
const cluster = `${shop}/locations/us-east1-b/clusters/gke`;
const linked = (path: string) => ({ selfLink: selfLinkOf(path) });

type Case = readonly [type: string, properties: string, kept: object, path: string];

const inCompute = (type: string, properties: string, path: string): Case => [
  type,
  properties,
  linked(`${shop}/${path}`),
  `${shop}/${path}`,
];
const named = (type: string, properties: string, path: string): Case => [
  type,
  properties,
  { name: path },
  path,
];
const pem = '{ type: text, data: text }';

const cases: readonly Case[] = [
  inCompute('Address', '', 'regions/us-west1/addresses/a'),
  inCompute('GlobalAddress', '', 'global/addresses/a'),
  inCompute('Route', 'dest_range: 0.0.0.0/0', 'global/routes/a'),
  inCompute('InstanceGroup', '', 'zones/us-east1-b/instanceGroups/a'),
  inCompute('HealthCheck', '', 'global/httpHealthChecks/a'),
  inCompute('BackendService', '', 'global/backendServices/a'),
  inCompute('RegionBackendService', '', 'regions/us-east1/backendServices/a'),
  inCompute('UrlMap', 'default_service: a', 'global/urlMaps/a'),
  inCompute('TargetProxy', 'url_map: a', 'global/targetHttpProxies/a'),
  inCompute(
    'SslCertificate',
    `private_key: ${pem}, certificate: ${pem}`,
    'global/sslCertificates/a',
  ),
  inCompute('GlobalForwardingRule', 'target_proxy: a', 'global/forwardingRules/a'),
  inCompute('ForwardingRule', 'target_proxy: a', 'regions/us-east1/forwardingRules/a'),
  inCompute('Image', 'use_external_resource: true, family: base', 'global/images/base-7'),
  [
    'VPCNetworkPeering',
    'network: a, peerNetwork: b',
    { resource_id: 'p' },
    `${shop}/global/networks/a`,
  ],
  ['KubernetesCluster', '', { name: 'gke' }, cluster],
  ['KubernetesNodePool', 'cluster_id: gke', { name: 'a' }, `${cluster}/nodePools/a`],
  ['DNSZone', 'dns_name: a.test.', { name: 'a' }, `${shop}/managedZones/a`],
  ['Topic', 'name: abc', { name: 'abc' }, `${shop}/topics/abc`],
  ['Subscription', 'topic: abc, ack_deadline_seconds: 0', { name: 'a' }, `${shop}/subscriptions/a`],
  ['project', 'name: annex-1', { resource_id: 'annex-1' }, 'projects/annex-1'],
  named('IAM.Role', 'name: reader, permissions: [a.b.c]', `${shop}/roles/reader`),
  named(
    'Logging.Folders.sinks',
    'parent: folders/1, log_sink: { name: a, destination: b }',
    'folders/1/sinks/a',
  ),
  named(
    'Logging.Projects.exclusions',
    `parent: ${shop}, log_exclusion: { name: a, filter: b }`,
    `${shop}/exclusions/a`,
  ),
  named(
    'Logging.Projects.metrics',
    `parent: ${shop}, log_metric: { name: a, filter: b }`,
    `${shop}/metrics/a`,
  ),
  named(
    'StackDriverGroup',
    'project_id: shop, display_name: a, filter_name: b',
    `${shop}/groups/1`,
  ),
];

describeOnGoogle('an adoption', () => {
  it('has the provider look for each resource where Cloudify has made it', async () => {
    const { project, standIn } = await onGoogle(
      nodes(...cases.map(([type, properties], index) => node(`n${index}`, type, properties))),
    );
    project.write(
      'export.json',
      reply(cases.map(([, , kept], index) => exported(`n${index}_c1`, kept))),
    );

    // The provider asks for a pool only once its cluster runs.
    standIn.put(cluster, { status: 'RUNNING', legacyAbac: {}, networkConfig: {} });

    await project.run('adopt', 'export.json');

    const reads = [...standIn.reads].map((it) => it.replace(/^(compute\/)?v\d\//, ''));
    expect(cases.map(([, , , path]) => path).filter((it) => !reads.includes(it))).toEqual([]);
  });
});
