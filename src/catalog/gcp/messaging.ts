import type { NodeTypeDeclaration, PropertyDeclarations } from '../../model/library.js';
import { anyList, anyMap, emptyString, off } from '../declare/properties.js';
import { resource, type NodeTypes } from './resource.js';

/** A single call, which nothing undoes. */
function action(module: string, task: string, fields: PropertyDeclarations): NodeTypeDeclaration {
  return resource({ module: `pubsub.${module}`, fields, make: `create=${task}`, operations: '' });
}

export const messaging: NodeTypes = {
  Topic: resource({ module: 'pubsub.topic', fields: { name: 'string' } }),
  Subscription: resource({
    module: 'pubsub.subscription',
    fields: {
      name: emptyString,
      topic: 'string',
      push_config: anyMap,
      ack_deadline_seconds: 'any',
    },
  }),
  TopicPolicy: action('topic_policy', 'set_policy', { topic: 'string', policy: anyMap }),
  SubscriptionPolicy: action('subscription_policy', 'set_policy', {
    subscription: 'string',
    policy: anyMap,
  }),
  TopicMessage: action('message', 'publish', { topic: 'string', messages: anyList }),
  Acknowledge: action('acknowledge', 'create', { subscription: emptyString, ack_ids: anyList }),
  PullRequest: action('pull_request', 'pull', {
    subscription: emptyString,
    return_immediately: off,
    max_messages: ['integer', 1],
  }),
};
