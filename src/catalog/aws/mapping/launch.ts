import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonJson } from '../../../model/python-json.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, isMap } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { lastSegment } from '../../cloud/conversions.js';
import { computed, snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { splitAtRoot } from './root-disk.js';

function userDataText(data: Expression): Expression {
  return computed((it) => (isMap(it) || isList(it) ? pythonJson(it) : pythonText(it)), data);
}

/** What each kind of request for machines has. */
export const launchFields: FieldTable = {
  ...snakeCased('InstanceType KeyName SubnetId EbsOptimized'),
  ImageId: 'ami',
  UserData: { to: 'user_data', convert: userDataText },
  Monitoring: { fields: { Enabled: 'monitoring' } },
};

/** What a request for one machine has besides, be it on demand or spot. */
export const machineFields: FieldTable = {
  ...launchFields,
  SecurityGroupIds: 'vpc_security_group_ids',
  SecurityGroups: 'security_groups',
  IamInstanceProfile: {
    fields: {
      Name: 'iam_instance_profile',
      Arn: { to: 'iam_instance_profile', convert: lastSegment },
    },
  },
  Placement: {
    fields: {
      ...snakeCased('AvailabilityZone Tenancy HostId HostResourceGroupArn'),
      GroupName: 'placement_group',
      PartitionNumber: 'placement_partition_number',
    },
  },
};

export const diskFields = snakeCased(
  'DeleteOnTermination Encrypted Iops KmsKeyId SnapshotId Throughput VolumeSize VolumeType',
);

/** The blocks for `BlockDeviceMappings`. `part` is that of the look-up of the root device. */
export function blockDevices(
  node: CloudNode,
  request: Fields,
  part = 'root-device',
): ExpressionMap {
  const disks: ExpressionMap[] = [];
  const stores: ExpressionMap[] = [];
  for (const item of request.items('BlockDeviceMappings')) {
    const device_name = item.take('DeviceName');
    // `NoDevice` is written as empty text, which would otherwise count as unset.
    const isSuppressed = item.peek('NoDevice') !== null;
    item.ignore('NoDevice');
    if (isSuppressed) stores.push({ device_name, no_device: true });
    else if (item.has('VirtualName'))
      stores.push({ device_name, virtual_name: item.take('VirtualName') });
    else disks.push({ device_name, ...translate(item.nested('Ebs'), diskFields) });
  }
  const ephemeral: ExpressionMap = stores.length > 0 ? { ephemeral_block_device: stores } : {};
  if (disks.length === 0) return ephemeral;
  if (!request.has('ImageId')) return { ...ephemeral, ebs_block_device: disks };
  return { ...ephemeral, ...splitAtRoot(node, disks, request.take('ImageId'), part) };
}
