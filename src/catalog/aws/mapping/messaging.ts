import type { Expression } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { asJson } from './json-text.js';
import { namedById } from './naming.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

/** The last part of a queue's URL, or of a topic's ARN. */
function nameIn(id: Expression): Expression {
  return computed((it) => (typeof it === 'string' ? it.replace(/^.*[/:]/, '') : it), id);
}

const queue = regular({
  resource: 'aws_sqs_queue',
  tested: 'applied',
  name: 'name',
  notes:
    'The provider takes about half a minute to confirm a new queue, and two to confirm a deletion.',
  id: 'url',
  fields: {
    QueueName: 'name',
    tags: 'tags',
    Attributes: {
      fields: {
        ...snakeCased(
          'DelaySeconds FifoQueue ContentBasedDeduplication DeduplicationScope FifoThroughputLimit',
          'KmsMasterKeyId KmsDataKeyReusePeriodSeconds SqsManagedSseEnabled',
        ),
        MaximumMessageSize: 'max_message_size',
        MessageRetentionPeriod: 'message_retention_seconds',
        ReceiveMessageWaitTimeSeconds: 'receive_wait_time_seconds',
        VisibilityTimeout: 'visibility_timeout_seconds',
        Policy: asJson('policy'),
        RedrivePolicy: asJson('redrive_policy'),
        RedriveAllowPolicy: asJson('redrive_allow_policy'),
      },
    },
  },
  lookUp: (node, id) => node.lookUp('aws_sqs_queue', { name: nameIn(id) }),
  // The provider's default is 256 KiB, where that of SQS is 1 MiB.
  inputs: (node, inputs) => ({ max_message_size: 1_048_576, ...namedById(node, inputs) }),
});

const topic = regular({
  resource: 'aws_sns_topic',
  tested: 'applied',
  name: 'name',
  id: 'arn',
  fields: {
    Name: 'name',
    Tags: tagsRule,
    Attributes: {
      fields: {
        ...snakeCased(
          'DisplayName FifoTopic FifoThroughputScope ContentBasedDeduplication KmsMasterKeyId',
          'SignatureVersion TracingConfig',
        ),
        Policy: asJson('policy'),
        DeliveryPolicy: asJson('delivery_policy'),
        ArchivePolicy: asJson('archive_policy'),
      },
    },
  },
  lookUp: (node, id) => node.lookUp('aws_sns_topic', { name: nameIn(id) }),
  inputs: namedById,
});

/** An `Endpoint` may be the name of a node to which the subscription has a relationship. */
function endpointOf(node: CloudNode, endpoint: Expression): Expression {
  if (endpoint === null) throw node.mistake('A subscription needs an Endpoint.');
  const name = peek(endpoint);
  if (typeof name !== 'string') return endpoint;
  const targets = node.related('cloudify.nodes.Root');
  const target =
    targets.find(({ instance }) => instance.address.node === name) ??
    targets.find(({ instance }) => instance.address.node.includes(name));
  return target?.attribute('aws_resource_arn') ?? endpoint;
}

const subscription = regular({
  resource: 'aws_sns_topic_subscription',
  // It waits for the confirmation, as the provider does.
  idleTasks: 'start',
  tested: 'applied',
  id: 'arn',
  notes: 'An Endpoint that is neither an ARN nor the name of a related node is used as it is.',
  fields: {
    ...snakeCased('TopicArn Protocol Endpoint'),
    ReturnSubscriptionArn: { ignored: 'The ARN is always returned.' },
    Attributes: {
      fields: {
        ...snakeCased('RawMessageDelivery FilterPolicyScope SubscriptionRoleArn'),
        DeliveryPolicy: asJson('delivery_policy'),
        FilterPolicy: asJson('filter_policy'),
        RedrivePolicy: asJson('redrive_policy'),
        ReplayPolicy: asJson('replay_policy'),
      },
    },
  },
  inputs: (node, inputs) => ({
    topic_arn: implied(node, 'SNS.Topic', 'aws_resource_arn'),
    ...inputs,
    endpoint: endpointOf(node, member(inputs, 'endpoint') ?? null),
  }),
  attributes: (main) => ({ TopicArn: main('topic_arn') }),
});

export const messaging: AwsTypes = {
  'SQS.Queue': queue,
  'SNS.Topic': topic,
  'SNS.Subscription': subscription,
};
