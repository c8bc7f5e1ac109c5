import { sameValue } from '../../../model/equality.js';
import type { ExpressionMap } from '../../../model/expression.js';
import { isKnown } from '../../../model/secret.js';
import { member, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { withRelatedIds } from './id-list.js';
import { implied, type AwsTypes } from './node.js';
import { regular, type AwsRegular } from './regular.js';

const resource = 'aws_autoscaling_group';

export const hookFields: FieldTable = {
  LifecycleHookName: 'name',
  ...snakeCased('LifecycleTransition DefaultResult HeartbeatTimeout RoleARN'),
  ...snakeCased('NotificationMetadata NotificationTargetARN'),
};

const fields: FieldTable = {
  AutoScalingGroupName: 'name',
  ...snakeCased(
    'MinSize MaxSize DesiredCapacity DesiredCapacityType DefaultCooldown DefaultInstanceWarmup',
    'AvailabilityZones HealthCheckType HealthCheckGracePeriod PlacementGroup TerminationPolicies',
    'CapacityRebalance ServiceLinkedRoleARN MaxInstanceLifetime',
  ),
  LaunchConfigurationName: 'launch_configuration',
  LaunchTemplate: {
    to: 'launch_template',
    fields: { LaunchTemplateId: 'id', LaunchTemplateName: 'name', Version: 'version' },
  },
  MixedInstancesPolicy: {
    to: 'mixed_instances_policy',
    fields: {
      LaunchTemplate: {
        to: 'launch_template',
        fields: {
          LaunchTemplateSpecification: {
            to: 'launch_template_specification',
            fields: snakeCased('LaunchTemplateId LaunchTemplateName Version'),
          },
          Overrides: { to: 'override', fields: snakeCased('InstanceType WeightedCapacity') },
        },
      },
      InstancesDistribution: {
        to: 'instances_distribution',
        fields: snakeCased(
          'OnDemandAllocationStrategy OnDemandBaseCapacity OnDemandPercentageAboveBaseCapacity',
          'SpotAllocationStrategy SpotInstancePools SpotMaxPrice',
        ),
      },
    },
  },
  InstanceId: { refused: 'Give it to a LaunchConfiguration node, and depend on that.' },
  LoadBalancerNames: 'load_balancers',
  TargetGroupARNs: 'target_group_arns',
  VPCZoneIdentifier: converted('vpc_zone_identifier', subnetsIn),
  NewInstancesProtectedFromScaleIn: 'protect_from_scale_in',
  LifecycleHookSpecificationList: { to: 'initial_lifecycle_hook', fields: hookFields },
  InstanceMaintenancePolicy: {
    to: 'instance_maintenance_policy',
    fields: snakeCased('MinHealthyPercentage MaxHealthyPercentage'),
  },
  Tags: {
    to: 'tag',
    fields: {
      ...snakeCased('Key Value PropagateAtLaunch'),
      ResourceType: { only: ['auto-scaling-group'] },
      ResourceId: { ignored: "It can only be the group's own name." },
    },
    defaults: { value: '', propagate_at_launch: true },
  },
};

/** The plugin takes a list, and the API text with commas. */
function subnetsIn(ids: Value): Value {
  return typeof ids === 'string' ? ids.split(',').map((id) => id.trim()) : ids;
}

/** The provider's own switches, which AWS does not keep and an import leaves unset. */
const switches = [
  'wait_for_capacity_timeout',
  'force_delete',
  'force_delete_warm_pool',
  'ignore_failed_scaling_activities',
];

const group: AwsRegular = {
  resource,
  tested: 'applied',
  notes:
    'DesiredCapacity counts at creation and when it is edited, so a plan does not undo scaling. Subnets decide the zones where both are given. A group cannot be made from an instance.',
  fields,
  name: 'name',
  lookUp(node, name) {
    node.inputsOf('stop');
    return node.lookUp(resource, { name });
  },
  ignoreChanges: (node) => (isCapacityEdited(node) ? switches : [...switches, 'desired_capacity']),
  inputs(node, written) {
    requireDraining(node);
    const listed = member(written, 'vpc_zone_identifier') ?? null;
    const subnets = withRelatedIds(node, listed, 'ec2.Subnet cloudify.aws.nodes.Subnet');
    return {
      health_check_grace_period: 0,
      wait_for_capacity_timeout: '0',
      ...launchOf(node, written),
      ...written,
      ...(subnets !== null && { vpc_zone_identifier: subnets, availability_zones: null }),
    };
  },
  attributes: (main) => ({ AutoScalingGroupName: main('name') }),
};

function launchOf(node: CloudNode, written: ExpressionMap): ExpressionMap {
  const ways = ['launch_configuration', 'launch_template', 'mixed_instances_policy'];
  if (ways.some((way) => way in written) || node.config.isPartial) return {};
  const related = implied(node, 'autoscaling.LaunchConfiguration');
  if (related !== null) return { launch_configuration: related };
  throw node.mistake(
    'This group has nothing to launch.',
    'Depend on a LaunchConfiguration node, or set LaunchConfigurationName or LaunchTemplate.',
  );
}

/** The plugin's `stop` empties the group, as the provider does, so `ForceDelete` finds no instance. */
function requireDraining(node: CloudNode): void {
  for (const inputs of node.inputsOf('delete')) {
    inputs.nested('resource_config').ignore('ForceDelete');
  }
  if (node.runs('stop')) return;
  throw node.mistake(
    'A group whose "stop" task is switched off is not supported.',
    'Its instances always end with it. Detach those that must stay before you destroy it.',
    'unsupported-operation',
  );
}

function isCapacityEdited({ config, context, instance }: CloudNode): boolean {
  const stored = context.stored(instance).find(({ address }) => address.type === resource);
  if (!stored) return false;
  const wanted = peek(config.peek('DesiredCapacity'));
  return (
    !isKnown(wanted) || !sameValue(wanted, member(stored.object.inputs, 'desired_capacity') ?? null)
  );
}

export const scalingGroup: AwsTypes = { 'autoscaling.Group': regular(group) };
