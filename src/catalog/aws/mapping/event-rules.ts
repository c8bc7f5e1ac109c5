import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { root } from '../../declare/names.js';
import { peek } from '../../written/preview.js';
import { asJson } from './json-text.js';
import { namedById } from './naming.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const target = 'aws_cloudwatch_event_target';
const requestFields = snakeCased('Rule EventBusName');
const targetFields: FieldTable = {
  Id: 'target_id',
  ...snakeCased('Arn RoleArn Input InputPath'),
  InputTransformer: {
    to: 'input_transformer',
    fields: { InputPathsMap: 'input_paths', InputTemplate: 'input_template' },
  },
  DeadLetterConfig: { to: 'dead_letter_config', fields: snakeCased('Arn') },
  RetryPolicy: {
    to: 'retry_policy',
    fields: snakeCased('MaximumRetryAttempts MaximumEventAgeInSeconds'),
  },
  SqsParameters: { to: 'sqs_target', fields: snakeCased('MessageGroupId') },
  KinesisParameters: { to: 'kinesis_target', fields: snakeCased('PartitionKeyPath') },
  RunCommandParameters: {
    fields: { RunCommandTargets: { to: 'run_command_targets', fields: snakeCased('Key Values') } },
  },
  BatchParameters: {
    to: 'batch_target',
    fields: {
      ...snakeCased('JobDefinition JobName'),
      ArrayProperties: { fields: { Size: 'array_size' } },
      RetryStrategy: { fields: { Attempts: 'job_attempts' } },
    },
  },
  EcsParameters: {
    to: 'ecs_target',
    fields: snakeCased('TaskDefinitionArn TaskCount LaunchType PlatformVersion Group'),
  },
};

/** The provider's import ids start with the bus. */
function onBus(...names: readonly string[]): ImportId {
  return ({ inputs }) => {
    const bus = member(inputs, 'event_bus_name') ?? 'default';
    return [bus, ...names.map((name) => member(inputs, name) ?? null)].map(pythonText).join('/');
  };
}

/** In place of an ARN, a target may have the name of a related node, or a part of it. */
function arnOf(node: CloudNode, written: Expression): Expression {
  const name = peek(written);
  if (typeof name !== 'string' || name.startsWith('arn:')) return written;
  const named = node.related(root).find((it) => it.instance.address.node.includes(name));
  return named?.attribute('aws_resource_arn') ?? written;
}

export const eventRules: AwsTypes = {
  'cloudwatch.Rule': regular({
    resource: 'aws_cloudwatch_event_rule',
    tested: 'applied',
    fields: {
      ...snakeCased('Name Description ScheduleExpression State RoleArn EventBusName'),
      EventPattern: asJson('event_pattern'),
      Tags: tagsRule,
    },
    name: 'name',
    id: 'name',
    importId: onBus('name'),
    inputs: namedById,
  }),

  'cloudwatch.Target': {
    resource: target,
    tested: 'applied',
    notes: 'Each item of Targets is one resource.',
    tables: [{ type: target, fields: { ...requestFields, ...targetFields } }],
    build(node) {
      if (isExternal(node)) return;
      const shared = {
        rule: implied(node, 'cloudwatch.Rule'),
        ...translate(node.config, requestFields),
      };
      const items = node.config.items('Targets').map((item) => ({
        ...shared,
        ...translate(item, targetFields),
        arn: arnOf(node, item.take('Arn')),
      }));
      node.resources(target, items, { importId: onBus('rule', 'target_id') });
    },
  },

  'cloudwatch.Event': {
    reason: 'It sends events once, and leaves nothing that a plan could compare or destroy.',
    wayOut: 'Send them from a script operation, with "aws events put-events".',
  },
};
