import { combine } from '../declare/combination.js';
import { compute as computeType } from '../declare/names.js';
import { anyMap, each, emptyString, off, on } from '../declare/properties.js';
import { ec2Base, tagged } from './ec2-base.js';
import {
  autoTagged,
  checked,
  dataPrefix,
  service,
  structures,
  usual,
  usualInputs,
} from './service.js';

const launchTemplate = each('string?', 'LaunchTemplateId LaunchTemplateName Version');
const blockDevices = 'ec2.Image.config.create.BlockDeviceMappings';

const ec2 = service('ec2', {
  Instances: {
    from: computeType,
    module: 'instances',
    properties: {
      ...tagged,
      ...autoTagged,
      ...each(off, 'use_public_ip use_ipv6_ip use_password'),
    },
    config: {
      ...each(['integer', 1], 'MinCount MaxCount'),
      ...each('string?', 'ImageId InstanceType'),
      LaunchTemplate: `${dataPrefix}ec2.Instances.LaunchTemplate?`,
    },
    operations: `${usual} start poststart stop modify_instance_attribute`,
    irregular: (tasks) => tasks('check_drift'),
    interfaces: checked,
  },
  SpotInstances: {
    from: computeType,
    module: 'spot_instances',
    properties: tagged,
    operations: `${usual} configure stop`,
  },
  SpotFleetRequest: {
    from: ec2Base,
    module: 'spot_fleet_request',
    operations: `${usual} poststart`,
    irregular: (tasks) => tasks('delete', { ...usualInputs, terminate_instances: on }),
  },
  Keypair: {
    from: ec2Base,
    module: 'keypair',
    properties: {
      ...each(
        ['any', false],
        'log_create_response store_in_runtime_properties',
        'create_secret update_existing_secret cloudify_tagging',
      ),
      secret_name: 'any?',
    },
    config: each('string?', 'KeyName PublicKeyMaterial'),
  },
  Image: {
    module: 'image',
    properties: { use_external_resource: on },
    config: {
      ...each('string?', 'Name Description InstanceId'),
      ...each('boolean?', 'DryRun NoReboot'),
      BlockDeviceMappings: `${dataPrefix}${blockDevices}?`,
      TagSpecifications: `${dataPrefix}TagSpecifications?`,
    },
  },
  Tags: { module: 'tags' },
  EBSVolume: {
    from: ec2Base,
    module: 'ebs',
    properties: { device_name: emptyString, use_available_zones: 'boolean?' },
    config: { AvailabilityZone: 'string', Size: 'integer?' },
    operations: `${usual} poststart`,
  },
  EBSAttachment: { module: 'ebs', operations: 'prepare create=attach delete=detach' },
});

const autoscaling = service('autoscaling', {
  Group: {
    module: 'autoscaling_group',
    config: {
      AutoScalingGroupName: 'string',
      ...each('integer', 'MinSize MaxSize'),
      ...each('string?', 'LaunchConfigurationName InstanceId'),
      LaunchTemplate: `${dataPrefix}autoscaling.LaunchTemplate?`,
    },
    operations: `${usual} stop`,
  },
  LaunchConfiguration: {
    module: 'launch_configuration',
    config: {
      LaunchConfigurationName: 'string',
      ...each('string?', 'ImageId InstanceType InstanceId KeyName'),
    },
  },
  Policy: {
    module: 'policy',
    config: {
      PolicyName: 'string',
      ...each('string?', 'AutoScalingGroupName PolicyType AdjustmentType'),
      ScalingAdjustment: 'integer?',
    },
  },
  LifecycleHook: {
    module: 'lifecycle_hook',
    config: {
      LifecycleHookName: 'string',
      ...each('string?', 'AutoScalingGroupName LifecycleTransition'),
    },
  },
  NotificationConfiguration: { module: 'notification_configuration' },
});

export const compute = combine(
  ec2,
  autoscaling,
  structures({
    'ec2.Instances.LaunchTemplate': launchTemplate,
    'autoscaling.LaunchTemplate': launchTemplate,
    TagSpecifications: { ResourceType: 'string?', Tags: 'list?' },
    [blockDevices]: {
      ...each('string?', 'DeviceName VirtualName NoDevice'),
      Ebs: `${dataPrefix}${blockDevices}.Ebs?`,
      kwargs: anyMap,
    },
    [`${blockDevices}.Ebs`]: {
      ...each('string?', 'SnapshotId VolumeType KmsKeyId OutpostArn'),
      ...each('integer?', 'Iops VolumeSize Throughput'),
      ...each('boolean?', 'DeleteOnTermination Encrypted'),
      kwargs: anyMap,
    },
  }),
);
