import { isExpressionMap, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { renewed } from '../../../model/renewal.js';
import { isMap, meaningOf, member, type Value } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { converted, itemsOf } from '../../cloud/conversions.js';
import { snakeCased } from '../../cloud/field-table.js';
import { byInput, byInputs } from '../../cloud/import-ids.js';
import { kubeconfigOf } from '../../cloud/kubeconfig.js';
import { earlyBoolean } from '../../written/written.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';

const requestToken = { ignored: 'The provider makes a token for each request.' };

/** The log types of the entries that are switched on. */
function enabledLogs(entries: Value): Value {
  return itemsOf(entries).flatMap((entry) =>
    isMap(entry) && meaningOf(member(entry, 'enabled') ?? null) === true
      ? (member(entry, 'types') ?? [])
      : [],
  );
}

function accessTo(node: CloudNode, cluster: Handle): Expression {
  const login = node.lookUp('aws_eks_cluster_auth', { name: cluster('name') });
  return kubeconfigOf({
    names: { cluster: 'kubernetes', context: 'aws', user: 'aws' },
    server: cluster('endpoint'),
    authority: cluster('certificate_authority', 0, 'data'),
    login: { token: renewed(login('token'), login('name')) },
  });
}

function describeCluster(main: Handle): ExpressionMap {
  return {
    name: main('name'),
    arn: main('arn'),
    version: main('version'),
    endpoint: main('endpoint'),
    roleArn: main('role_arn'),
    status: main('status'),
    platformVersion: main('platform_version'),
    certificateAuthority: { data: main('certificate_authority', 0, 'data') },
    identity: { oidc: { issuer: main('identity', 0, 'oidc', 0, 'issuer') } },
    resourcesVpcConfig: {
      vpcId: main('vpc_config', 0, 'vpc_id'),
      subnetIds: main('vpc_config', 0, 'subnet_ids'),
      securityGroupIds: main('vpc_config', 0, 'security_group_ids'),
      clusterSecurityGroupId: main('vpc_config', 0, 'cluster_security_group_id'),
    },
  };
}

const cluster = regular({
  resource: 'aws_eks_cluster',
  tested: 'applied',
  notes:
    'The token in kubeconf is made anew on each run, and EKS accepts it for 15 minutes. ' +
    'The deployment gets no labels and no site.',
  id: 'name',
  name: 'name',
  lookUp: 'name',
  fields: {
    ...snakeCased('name version roleArn tags bootstrapSelfManagedAddons deletionProtection'),
    clientRequestToken: requestToken,
    resourcesVpcConfig: {
      to: 'vpc_config',
      fields: snakeCased(
        'subnetIds securityGroupIds endpointPublicAccess endpointPrivateAccess publicAccessCidrs',
      ),
    },
    kubernetesNetworkConfig: {
      to: 'kubernetes_network_config',
      fields: snakeCased('serviceIpv4Cidr ipFamily'),
    },
    logging: {
      fields: {
        clusterLogging: converted('enabled_cluster_log_types', enabledLogs),
      },
    },
    encryptionConfig: {
      to: 'encryption_config',
      fields: {
        resources: 'resources',
        provider: { to: 'provider', fields: snakeCased('keyArn') },
      },
    },
    accessConfig: {
      to: 'access_config',
      fields: snakeCased('authenticationMode bootstrapClusterCreatorAdminPermissions'),
    },
    upgradePolicy: { to: 'upgrade_policy', fields: snakeCased('supportType') },
  },
  // EKS makes the creator an administrator unless told not to. The provider sends false for unset.
  inputs(_, inputs) {
    const access = member(inputs, 'access_config') ?? null;
    if (!isExpressionMap(access)) return inputs;
    const usual = { bootstrap_cluster_creator_admin_permissions: true };
    return { ...inputs, access_config: { ...usual, ...access } };
  },
  importId: byInput('name'),
  attributes(main, node) {
    const isStored = earlyBoolean(node.properties.written('store_kube_config_in_runtime'));
    return {
      resource: describeCluster(main),
      ...(isStored !== false && { kubeconf: accessTo(node, main) }),
    };
  },
});

const nodeGroup = regular({
  resource: 'aws_eks_node_group',
  tested: 'applied',
  notes: 'Where an autoscaler sets the size, name scaling_config in ignore_changes.',
  id: 'node_group_name',
  name: 'node_group_name',
  implied: { cluster_name: 'eks.Cluster' },
  fields: {
    ...snakeCased(
      'clusterName diskSize instanceTypes amiType labels tags capacityType version releaseVersion',
    ),
    nodegroupName: 'node_group_name',
    nodeRole: 'node_role_arn',
    subnets: 'subnet_ids',
    clientRequestToken: requestToken,
    scalingConfig: { to: 'scaling_config', fields: snakeCased('minSize maxSize desiredSize') },
    remoteAccess: {
      to: 'remote_access',
      fields: { ec2SshKey: 'ec2_ssh_key', sourceSecurityGroups: 'source_security_group_ids' },
    },
    taints: { to: 'taint', fields: snakeCased('key value effect') },
    launchTemplate: { to: 'launch_template', fields: snakeCased('id name version') },
    updateConfig: {
      to: 'update_config',
      fields: snakeCased('maxUnavailable maxUnavailablePercentage'),
    },
  },
  // The provider requires the sizes that EKS has defaults for.
  inputs: (_, inputs) => ({
    scaling_config: { min_size: 1, max_size: 2, desired_size: 2 },
    ...inputs,
  }),
  lookUp: (node, id) =>
    node.lookUp('aws_eks_node_group', {
      node_group_name: id,
      cluster_name: node.config.take('clusterName') ?? implied(node, 'eks.Cluster'),
    }),
  importId: byInputs(':', 'cluster_name', 'node_group_name'),
  attributes: (main) => ({ cluster_name: main('cluster_name') }),
});

/** The plugin declares `cloudify_tagging` for EKS and never reads it. Its `start` repeats the request. */
function untagged(type: CloudType): CloudType {
  return {
    ...type,
    build(node) {
      node.properties.ignore('cloudify_tagging');
      node.inputsOf('start');
      return type.build(node);
    },
  };
}

export const eks: AwsTypes = {
  'eks.Cluster': untagged(cluster),
  'eks.NodeGroup': untagged(nodeGroup),
};
