import type { ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { isExternal } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { withRelatedIds } from './id-list.js';
import { eachMember } from './interfaces.js';
import { cardsOf, newInterface } from './launch-interfaces.js';
import { blockDevices, launchFields, machineFields } from './launch.js';
import { type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { mergeTags, tagMap } from './tags.js';

const fleetFields: FieldTable = {
  ...snakeCased('IamFleetRole SpotPrice TargetCapacity TargetCapacityUnitType AllocationStrategy'),
  ...snakeCased('OnDemandAllocationStrategy OnDemandTargetCapacity OnDemandMaxTotalPrice'),
  ...snakeCased('ExcessCapacityTerminationPolicy InstancePoolsToUseCount ValidFrom ValidUntil'),
  ...snakeCased('ReplaceUnhealthyInstances TerminateInstancesWithExpiration'),
  Type: 'fleet_type',
  InstanceInterruptionBehavior: 'instance_interruption_behaviour',
  LaunchTemplateConfigs: {
    to: 'launch_template_config',
    fields: {
      LaunchTemplateSpecification: {
        to: 'launch_template_specification',
        fields: { LaunchTemplateId: 'id', LaunchTemplateName: 'name', Version: 'version' },
      },
      Overrides: {
        to: 'overrides',
        fields: snakeCased(
          'AvailabilityZone InstanceType Priority SpotPrice SubnetId WeightedCapacity',
        ),
      },
    },
  },
};

const memberFields: FieldTable = {
  ...launchFields,
  ...snakeCased('SpotPrice WeightedCapacity'),
  SecurityGroups: { to: 'vpc_security_group_ids', convert: eachMember('GroupId') },
  IamInstanceProfile: { fields: { Name: 'iam_instance_profile', Arn: 'iam_instance_profile_arn' } },
  Placement: {
    fields: {
      AvailabilityZone: 'availability_zone',
      GroupName: 'placement_group',
      Tenancy: 'placement_tenancy',
    },
  },
};

function fleetMember(node: CloudNode, request: Fields, index: number): ExpressionMap {
  const written = { ...translate(request, memberFields), ...newInterface(request) };
  const tags = request.items('TagSpecifications').map((item) => {
    translate(item, { ResourceType: { only: ['instance'] } });
    return tagMap(item.take('Tags'));
  });
  return {
    ...written,
    ...blockDevices(node, request, `root-device/${index}`),
    vpc_security_group_ids: withRelatedIds(
      node,
      written['vpc_security_group_ids'] ?? null,
      'ec2.SecurityGroup',
    ),
    tags: mergeTags(...tags),
  };
}

function waitsForCapacity(node: CloudNode): boolean {
  const [inputs] = node.inputsOf('poststart');
  return inputs !== undefined && earlyBoolean(inputs.written('wait_for_target_capacity')) !== false;
}

/** For a request that exists, its further tasks and their inputs have nothing to do. */
function referable(type: CloudType, ...tasks: readonly string[]): CloudType {
  return {
    ...type,
    build(node) {
      const idle = isExternal(node) ? node.inputsOf(...tasks) : [];
      for (const inputs of idle) inputs.ignore('terminate_instances', 'wait_for_target_capacity');
      return type.build(node);
    },
  };
}

const fleet = regular({
  resource: 'aws_spot_fleet_request',
  tested: 'planned',
  notes:
    '`instance_ids` are those at its creation, until `--replace` names their look-up. A launch specification can have one interface, which gets no description. `UserData` is plain text or base64.',
  fields: { SpotFleetRequestConfig: { fields: fleetFields }, DryRun: { only: [false] } },
  tags: true,
  arn: null,
  tables: [
    {
      type: 'aws_spot_fleet_request',
      fields: { Member: { to: 'launch_specification', fields: memberFields } },
    },
  ],
  inputs(node, inputs) {
    const members = node.config.nested('SpotFleetRequestConfig').items('LaunchSpecifications');
    return {
      ...inputs,
      launch_specification:
        members.length > 0 ? members.map((it, at) => fleetMember(node, it, at)) : null,
      wait_for_fulfillment: waitsForCapacity(node),
      terminate_instances_on_delete:
        node.inputsOf('delete')[0]?.take('terminate_instances') ?? true,
    };
  },
  attributes(main, node) {
    const response = { create_response: { SpotFleetRequestId: main('id') } };
    if (!waitsForCapacity(node)) return response;
    const search = {
      filter: [{ name: 'tag:aws:ec2spot:fleet-request-id', values: [main('id')] }],
      instance_state_names: ['pending', 'running'],
    };
    return {
      ...response,
      instance_ids: node.lookUp('aws_instances', search, { isPinned: true })('ids'),
    };
  },
});

const single = regular({
  resource: 'aws_spot_instance_request',
  tested: 'planned',
  notes:
    'One node makes one request, for one machine. Unlike in the plugin, it has an `ip`, which is its private address.',
  fields: {
    ...snakeCased('SpotPrice LaunchGroup ValidFrom ValidUntil InstanceInterruptionBehavior'),
    Type: 'spot_type',
    InstanceCount: { only: [1] },
    LaunchSpecification: { fields: machineFields },
    DryRun: { only: [false] },
  },
  implied: { subnet_id: 'ec2.Subnet' },
  tags: 'spot-instances-request',
  arn: null,
  ignoreChanges: ['ebs_block_device'],
  inputs(node, inputs) {
    node.inputsOf('stop');
    const request = node.config.nested('LaunchSpecification');
    const written = { ...inputs, ...newInterface(request) };
    const cards = cardsOf(node, request).map(({ id, index }) => ({
      network_interface_id: id,
      device_index: index,
    }));
    return {
      // The provider's default would start another machine after each interruption.
      spot_type: 'one-time',
      ...written,
      ...blockDevices(node, request),
      vpc_security_group_ids: withRelatedIds(
        node,
        written['vpc_security_group_ids'] ?? null,
        'ec2.SecurityGroup',
      ),
      network_interface: cards.length > 0 ? cards : null,
      wait_for_fulfillment: node.runs('configure'),
    };
  },
  attributes: (main) => ({ InstanceIds: [main('spot_instance_id')], ip: main('private_ip') }),
});

export const spot: AwsTypes = {
  'ec2.SpotFleetRequest': referable(fleet, 'poststart', 'delete'),
  'ec2.SpotInstances': referable(single, 'configure', 'stop'),
};
