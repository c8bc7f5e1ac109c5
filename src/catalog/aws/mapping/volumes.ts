import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { snakeCased } from '../../cloud/field-table.js';
import { byInputs } from '../../cloud/import-ids.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';

const byDevice = byInputs(':', 'device_name', 'volume_id', 'instance_id');

function attachByRelationship(node: CloudNode, volume: Handle): void {
  const device = node.properties.take('device_name');
  const links = node.linksRunning('attach_using_relationship', 'detach_using_relationship');
  if (links.length === 0) return;
  const machine = implied(node, 'ec2.Instances');
  if (device === null) throw node.mistake('To be attached, a volume needs a device_name.');
  if (machine === null || links.length > 1) {
    throw node.mistake(
      'A volume can be attached by one relationship, to one Instances node.',
      'For more, use EBSAttachment nodes.',
    );
  }
  node.resource(
    'aws_volume_attachment',
    { device_name: device, volume_id: volume('id'), instance_id: machine },
    { importId: byDevice },
  );
}

export const volumes: AwsTypes = {
  'ec2.EBSVolume': regular({
    resource: 'aws_ebs_volume',
    tested: 'applied',
    notes: '`use_available_zones` is refused: a zone without capacity is an error.',
    fields: {
      ...snakeCased('AvailabilityZone Size Encrypted Iops KmsKeyId SnapshotId Throughput'),
      ...snakeCased('MultiAttachEnabled OutpostArn'),
      VolumeType: 'type',
      DryRun: { only: [false] },
    },
    tags: 'volume',
    lookUp: (node, id) =>
      node.lookUp('aws_ebs_volume', { filter: [{ name: 'volume-id', values: [id] }] }),
    attributes(main, node) {
      attachByRelationship(node, main);
      const described = {
        VolumeId: main('id'),
        AvailabilityZone: main('availability_zone'),
        Size: main('size'),
      };
      return { ebs_create: described, create_response: described };
    },
  }),
  'ec2.EBSAttachment': regular({
    resource: 'aws_volume_attachment',
    tested: 'applied',
    notes: "Its id is its volume's.",
    creation: 'attach',
    deletion: 'detach',
    fields: {
      ...snakeCased('InstanceId VolumeId'),
      Device: 'device_name',
      DryRun: { only: [false] },
    },
    id: 'volume_id',
    arn: null,
    importId: byDevice,
    inputs: (node, inputs) => ({
      ...inputs,
      force_detach: node.inputsOf('detach')[0]?.take('Force') ?? null,
    }),
    attributes: (main) => ({
      ebs_attach: {
        Device: main('device_name'),
        InstanceId: main('instance_id'),
        VolumeId: main('volume_id'),
      },
    }),
  }),
};
