import type { ExpressionMap } from '../../../model/expression.js';
import type { Path } from '../../../model/path.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { member } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { earlyBoolean } from '../../written/written.js';
import { zoneOf } from './client.js';
import type { GcpTypes } from './node.js';
import { regular } from './regular.js';

const nodeConfig = {
  to: 'node_config',
  fields: {
    ...snakeCased('machineType diskSizeGb diskType imageType localSsdCount minCpuPlatform'),
    ...snakeCased('oauthScopes serviceAccount labels resourceLabels tags preemptible spot'),
    taints: { to: 'taint', fields: snakeCased('key value effect') },
  },
};

/** What the API gives nodes that ask for no scopes. The provider would grant more. */
const nodeDefaults = {
  oauth_scopes: ['logging.write', 'monitoring'].map(
    (it) => `https://www.googleapis.com/auth/${it}`,
  ),
};

const scaling: FieldTable = snakeCased(
  'minNodeCount maxNodeCount totalMinNodeCount totalMaxNodeCount locationPolicy',
);

/** A difference in either would replace every node, and the service alters the count by itself. */
function settledAtCreation(key: string): (node: CloudNode) => Path[] {
  return ({ config }) => {
    const hasScopes = config.nested('additional_settings').nested(key).has('oauthScopes');
    return [['initial_node_count'], ...(hasScopes ? [] : [['node_config', 0, 'oauth_scopes']])];
  };
}

function byPlace(...parents: readonly string[]): ImportId {
  return ({ inputs, property }) => {
    const parts = [...parents.map((it) => member(inputs, it) ?? null), property('name')];
    return parts.includes(null) ? null : parts.map(pythonText).join('/');
  };
}

function describedCluster(main: Handle): ExpressionMap {
  return {
    name: main('name'),
    selfLink: main('self_link'),
    zone: main('location'),
    location: main('location'),
    endpoint: main('endpoint'),
    masterAuth: { clusterCaCertificate: main('master_auth', 0, 'cluster_ca_certificate') },
    currentMasterVersion: main('master_version'),
    clusterIpv4Cidr: main('cluster_ipv4_cidr'),
    servicesIpv4Cidr: main('services_ipv4_cidr'),
  };
}

function autoscalingOf({ config }: CloudNode): ExpressionMap {
  const written = config.nested('additional_settings').nested('autoscaling');
  const limits = translate(written, scaling);
  return earlyBoolean(written.written('enabled')) ? { autoscaling: limits } : {};
}

export const clusters: GcpTypes = {
  KubernetesCluster: regular({
    resource: 'google_container_cluster',
    idleTasks: 'start stop',
    fields: {},
    defaults: { initial_node_count: 1, deletion_protection: false, node_config: nodeDefaults },
    settings: {
      ...snakeCased('description initialNodeCount network subnetwork resourceLabels'),
      ...snakeCased('loggingService monitoringService clusterIpv4Cidr enableKubernetesAlpha'),
      initialClusterVersion: 'min_master_version',
      nodeConfig,
      legacyAbac: { fields: { enabled: 'enable_legacy_abac' } },
      releaseChannel: { to: 'release_channel', fields: snakeCased('channel') },
      networkPolicy: { to: 'network_policy', fields: snakeCased('enabled provider') },
      workloadIdentityConfig: {
        to: 'workload_identity_config',
        fields: snakeCased('workloadPool'),
      },
      ipAllocationPolicy: {
        to: 'ip_allocation_policy',
        fields: {
          useIpAliases: { only: [true] },
          ...snakeCased('clusterIpv4CidrBlock clusterSecondaryRangeName'),
          ...snakeCased('servicesIpv4CidrBlock servicesSecondaryRangeName'),
        },
      },
      addonsConfig: {
        to: 'addons_config',
        fields: {
          httpLoadBalancing: { fields: { disabled: 'http_load_balancing.disabled' } },
          horizontalPodAutoscaling: { fields: { disabled: 'horizontal_pod_autoscaling.disabled' } },
          networkPolicyConfig: { fields: { disabled: 'network_policy_config.disabled' } },
        },
      },
    },
    ignoreChanges: settledAtCreation('nodeConfig'),
    importId: byPlace('location'),
    foundBy: (node) => ({ location: zoneOf(node) }),
    inputs: (node, inputs) => ({ ...inputs, location: zoneOf(node) }),
    attributes: (main) => ({
      ...describedCluster(main),
      gcp_kubernetes_cluster: describedCluster(main),
    }),
    notes:
      'It keeps its default pool of one node, and has no deletion protection. `initialNodeCount` counts only at creation.',
  }),

  KubernetesNodePool: regular({
    resource: 'google_container_node_pool',
    idleTasks: 'start stop',
    fields: { cluster_id: 'cluster' },
    defaults: { node_config: nodeDefaults },
    settings: {
      ...snakeCased('initialNodeCount version'),
      locations: 'node_locations',
      config: nodeConfig,
      maxPodsConstraint: { fields: snakeCased('maxPodsPerNode') },
      upgradeSettings: { to: 'upgrade_settings', fields: snakeCased('maxSurge maxUnavailable') },
      management: {
        to: 'management',
        defaults: { auto_repair: false, auto_upgrade: false },
        fields: snakeCased('autoRepair autoUpgrade'),
      },
    },
    tables: [
      {
        type: 'google_container_node_pool',
        fields: { autoscaling: { to: 'autoscaling', fields: scaling } },
      },
    ],
    ignoreChanges: settledAtCreation('config'),
    importId: byPlace('location', 'cluster'),
    inputs: (node, inputs) => ({ ...inputs, ...autoscalingOf(node), location: zoneOf(node) }),
    attributes: (main) => ({
      cluster_id: main('cluster'),
      gcp_kubernetes_node_pool: {
        name: main('name'),
        version: main('version'),
        instanceGroupUrls: main('instance_group_urls'),
      },
    }),
    notes: '`initialNodeCount` counts only at creation.',
  }),
};
