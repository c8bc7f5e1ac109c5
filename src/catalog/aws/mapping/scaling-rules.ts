import { member } from '../../../model/value.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { byInputs } from '../../cloud/import-ids.js';
import { isExternal } from '../../cloud/ownership.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { hookFields } from './scaling-group.js';

const ofGroup = {
  name: 'name',
  implied: { autoscaling_group_name: 'autoscaling.Group' },
  importId: byInputs('/', 'autoscaling_group_name', 'name'),
};

const policyFields: FieldTable = {
  AutoScalingGroupName: 'autoscaling_group_name',
  PolicyName: 'name',
  ...snakeCased(
    'PolicyType AdjustmentType ScalingAdjustment MinAdjustmentMagnitude Cooldown Enabled',
    'MetricAggregationType EstimatedInstanceWarmup',
  ),
  MinAdjustmentStep: 'min_adjustment_magnitude',
  StepAdjustments: {
    to: 'step_adjustment',
    fields: snakeCased('MetricIntervalLowerBound MetricIntervalUpperBound ScalingAdjustment'),
  },
  TargetTrackingConfiguration: {
    to: 'target_tracking_configuration',
    fields: {
      ...snakeCased('TargetValue DisableScaleIn'),
      PredefinedMetricSpecification: {
        to: 'predefined_metric_specification',
        fields: snakeCased('PredefinedMetricType ResourceLabel'),
      },
      CustomizedMetricSpecification: {
        to: 'customized_metric_specification',
        fields: {
          ...snakeCased('MetricName Namespace Statistic Unit Period'),
          Dimensions: { to: 'metric_dimension', fields: snakeCased('Name Value') },
        },
      },
    },
  },
};

const notification = 'aws_autoscaling_notification';
const notificationFields: FieldTable = {
  AutoScalingGroupName: { to: 'group_names', convert: (name) => [name] },
  TopicARN: 'topic_arn',
  NotificationTypes: 'notifications',
};

export const scalingRules: AwsTypes = {
  'autoscaling.LifecycleHook': regular({
    ...ofGroup,
    resource: 'aws_autoscaling_lifecycle_hook',
    tested: 'applied',
    fields: { ...hookFields, AutoScalingGroupName: 'autoscaling_group_name' },
    arn: null,
    // The provider would take AWS's own default for a change.
    inputs: (_, written) => ({ heartbeat_timeout: 3600, ...written }),
    attributes: (main) => ({
      LifecycleHookName: main('name'),
      AutoScalingGroupName: main('autoscaling_group_name'),
    }),
  }),

  'autoscaling.Policy': regular({
    ...ofGroup,
    resource: 'aws_autoscaling_policy',
    tested: 'applied',
    fields: policyFields,
    attributes: (main) => ({
      PolicyName: main('name'),
      AutoScalingGroupName: main('autoscaling_group_name'),
    }),
  }),

  'autoscaling.NotificationConfiguration': {
    resource: notification,
    tested: 'planned',
    notes:
      'The provider cannot import one: give `adopt` a `--skip`, and the next apply sets it again.',
    tables: [{ type: notification, fields: notificationFields }],
    build(node) {
      if (isExternal(node)) return;
      const written = translate(node.config, notificationFields);
      const group = implied(node, 'autoscaling.Group');
      const inputs = {
        topic_arn: implied(node, 'SNS.Topic', 'aws_resource_arn'),
        ...written,
        group_names: member(written, 'group_names') ?? (group === null ? null : [group]),
      };
      node.resource(notification, inputs, { importId: () => null });
    },
  },
};
