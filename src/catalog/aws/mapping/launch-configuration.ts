import {
  concealExpression,
  type Expression,
  type ExpressionMap,
} from '../../../model/expression.js';
import { member, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { computed, snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { withRelatedIds } from './id-list.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { splitAtRoot } from './root-disk.js';

const resource = 'aws_launch_configuration';

const fields: FieldTable = {
  LaunchConfigurationName: 'name',
  ...snakeCased(
    'ImageId InstanceType KeyName SecurityGroups UserData SpotPrice EbsOptimized',
    'AssociatePublicIpAddress PlacementTenancy',
  ),
  IamInstanceProfile: converted('iam_instance_profile', trimmed),
  InstanceMonitoring: { fields: { Enabled: 'enable_monitoring' } },
  MetadataOptions: {
    to: 'metadata_options',
    fields: snakeCased('HttpTokens HttpPutResponseHopLimit HttpEndpoint'),
  },
};

const volumeFields: FieldTable = {
  ...snakeCased('DeviceName NoDevice'),
  Ebs: {
    fields: snakeCased(
      'SnapshotId VolumeSize VolumeType DeleteOnTermination Iops Encrypted Throughput',
    ),
  },
};
const storeFields = snakeCased('DeviceName VirtualName NoDevice');

/** The names that an image can give its root device. */
const rootNames = ['/dev/sda', '/dev/sda1', '/dev/xvda'];

function trimmed(name: Value): Value {
  return typeof name === 'string' ? name.trim() : name;
}

/** What AWS copies from an instance into a launch configuration that is made from it. */
function inherited(node: CloudNode, written: ExpressionMap): ExpressionMap {
  if (node.config.isPartial) return {};
  const related =
    'image_id' in written ? null : implied(node, 'ec2.Instances cloudify.aws.nodes.Instance');
  const id = node.config.take('InstanceId') ?? related;
  if (id === null) return {};
  const query = { instance_id: id, get_user_data: true };
  const model = node.lookUp('aws_instance', query, { isPinned: true });
  const unlessEmpty = (name: string): Expression =>
    computed((value) => (value === '' ? null : value), model(name));
  return {
    image_id: model('ami'),
    instance_type: model('instance_type'),
    security_groups: model('vpc_security_group_ids'),
    enable_monitoring: model('monitoring'),
    ebs_optimized: model('ebs_optimized'),
    key_name: unlessEmpty('key_name'),
    iam_instance_profile: unlessEmpty('iam_instance_profile'),
    placement_tenancy: computed((it) => (it === 'dedicated' ? it : null), model('tenancy')),
    ...(!('user_data' in written) && {
      user_data_base64: concealExpression(unlessEmpty('user_data_base64')),
    }),
  };
}

function devices(node: CloudNode, image: Expression): ExpressionMap {
  const items = node.config.items('BlockDeviceMappings');
  const stores = items.filter((it) => !it.has('Ebs')).map((it) => translate(it, storeFields));
  const volumes = items.filter((it) => it.has('Ebs')).map((it) => translate(it, volumeFields));
  const mayHoldRoot = volumes.some((volume) => {
    const name = peek(member(volume, 'device_name') ?? null);
    return typeof name !== 'string' || rootNames.includes(name);
  });
  const given = {
    ...(stores.length > 0 && { ephemeral_block_device: stores }),
    ...(volumes.length > 0 && { ebs_block_device: volumes }),
  };
  return mayHoldRoot ? { ...given, ...splitAtRoot(node, volumes, image) } : given;
}

export const launchConfiguration: AwsTypes = {
  'autoscaling.LaunchConfiguration': regular({
    resource,
    tested: 'applied',
    notes:
      'AWS cannot change one, or delete one that a group uses: with any edit, give it a new name and set `lifecycle: {create_before_destroy: true}`. One that is made from an instance copies its image, type, key, groups, profile, monitoring, tenancy and user data, once.',
    fields,
    name: 'name',
    lookUp: 'name',
    tables: [
      { type: resource, fields: { Volumes: { to: 'ebs_block_device', fields: volumeFields } } },
      { type: resource, fields: { Stores: { to: 'ephemeral_block_device', fields: storeFields } } },
    ],
    inputs(node, written) {
      // Of related security groups, the plugin adds only those of its first generation's type.
      const listed = member(written, 'security_groups') ?? null;
      const groups = withRelatedIds(node, listed, 'cloudify.aws.nodes.SecurityGroup');
      const inputs: ExpressionMap = {
        ...inherited(node, written),
        ...written,
        ...(groups !== null && { security_groups: groups }),
      };
      return { ...inputs, ...devices(node, member(inputs, 'image_id') ?? null) };
    },
    attributes: (main) => ({ LaunchConfigurationName: main('name') }),
  }),
};
