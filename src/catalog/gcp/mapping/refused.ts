import type { RefusedType } from '../../cloud/cloud-type.js';
import type { GcpTypes } from './node.js';

function action(what: string, command: string): RefusedType {
  return {
    reason: `It ${what} once, and the provider has no resource for that.`,
    wayOut: `Use a script that ${command}.`,
  };
}

function clusterSetting(setting: string): RefusedType {
  return {
    reason: 'It alters a cluster, whose own resource would undo that on the next apply.',
    wayOut: `Set ${setting} in the additional_settings of the cluster.`,
  };
}

export const refused: GcpTypes = {
  Access: {
    reason:
      'It takes a public address away from a running instance, whose own resource would put it back.',
    wayOut: 'Set external_ip to false, and give the network a google_compute_router_nat.',
  },
  Acknowledge: action('acknowledges messages', 'runs "gcloud pubsub subscriptions ack"'),
  PullRequest: action('pulls messages', 'runs "gcloud pubsub subscriptions pull"'),
  TopicMessage: action('publishes messages', 'runs "gcloud pubsub topics publish"'),
  StackDriverTimeSeries: action('writes data points', 'calls the Monitoring API'),
  KubernetesClusterMonitoring: clusterSetting('monitoringService'),
  KubernetesClusterlegacyAbac: clusterSetting('legacyAbac'),
  KubernetesClusterNetworkPolicy: clusterSetting('networkPolicy and addonsConfig'),
  PolicyBinding: {
    reason:
      "It edits a project's whole policy, in which a plan cannot tell its own grants from others'.",
    wayOut: 'Use a google_project_iam_member for each role and member.',
  },
  Gcp: {
    reason: 'It finds clusters for a workflow that makes deployments on a manager.',
    wayOut: 'Name each cluster by a KubernetesCluster with use_external_resource.',
  },
};
