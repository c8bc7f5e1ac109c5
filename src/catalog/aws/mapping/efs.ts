import type { Expression } from '../../../model/expression.js';
import { meaningOf, member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { carrierOf, foldedInto } from './folding.js';
import { withRelatedIds } from './id-list.js';
import { byResourceId, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { mergeTags, tagMap } from './tags.js';

const fileSystem = 'efs.FileSystem';
const resource = 'aws_efs_file_system';

function listedTags({ config }: CloudNode): Expression {
  return config.has('Tags') ? tagMap(config.take('Tags')) : null;
}

export const efs: AwsTypes = {
  [fileSystem]: regular({
    resource,
    tested: 'applied',
    fields: snakeCased(
      'CreationToken PerformanceMode Encrypted KmsKeyId ThroughputMode',
      'ProvisionedThroughputInMibps AvailabilityZoneName',
    ),
    lookUp: 'file_system_id',
    inputs(node, written) {
      const taggers = [node, ...foldedInto(node, fileSystem, 'efs.FileSystemTags')];
      return { ...written, tags: mergeTags(...taggers.map(listedTags)) };
    },
    companions(node, main) {
      if (!node.config.has('Backup')) return;
      const status = computed(
        (it) => (meaningOf(it) === true ? 'ENABLED' : 'DISABLED'),
        node.config.take('Backup'),
      );
      const inputs = { file_system_id: main('id'), backup_policy: { status } };
      node.resource('aws_efs_backup_policy', inputs, { importId: byResourceId });
    },
    attributes: (main) => ({ CreationToken: main('creation_token') }),
  }),

  'efs.FileSystemTags': {
    resource,
    tested: 'applied',
    notes:
      'Its tags become those of the file system that it depends on, which must not be external.',
    build(node) {
      if (isExternal(node)) return;
      const id = carrierOf(node, fileSystem, 'FileSystemId').attribute('aws_resource_id');
      listedTags(node);
      node.give({ aws_resource_id: id, FileSystemId: id });
    },
  },

  'efs.MountTarget': regular({
    resource: 'aws_efs_mount_target',
    tested: 'applied',
    fields: snakeCased('FileSystemId SubnetId IpAddress IpAddressType Ipv6Address SecurityGroups'),
    implied: { file_system_id: fileSystem, subnet_id: 'ec2.Subnet cloudify.aws.nodes.Subnet' },
    arn: null,
    lookUp: 'mount_target_id',
    inputs(node, written) {
      const listed = member(written, 'security_groups') ?? null;
      const types = 'ec2.SecurityGroup cloudify.aws.nodes.SecurityGroup';
      return { ...written, security_groups: withRelatedIds(node, listed, types) };
    },
    attributes: (main) => ({
      FileSystemId: main('file_system_id'),
      SubnetId: main('subnet_id'),
      IpAddress: main('ip_address'),
      NetworkInterfaceId: main('network_interface_id'),
    }),
  }),
};
