import { Call, type ExpressionMap } from '../../../model/expression.js';
import { pythonJson } from '../../../model/python-json.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { converted } from '../../cloud/conversions.js';
import { snakeCased } from '../../cloud/field-table.js';
import { byInput } from '../../cloud/import-ids.js';
import { peek } from '../../written/preview.js';
import { byName, nameOrNodeId, type GcpTypes } from './node.js';
import { regular } from './regular.js';

function named(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  return { ...inputs, name: nameOrNodeId(node) };
}

function policyOn(subject: string): CloudType {
  return regular({
    resource: `google_pubsub_${subject}_iam_policy`,
    creation: 'set_policy',
    deletion: null,
    name: undefined,
    fields: {
      [subject]: subject,
      policy: converted('policy_data', (it) => pythonJson(it)),
    },
    importId: byInput(subject),
    attributes: (main) => ({ etag: main('etag') }),
    notes: `It is the whole policy of the ${subject}. A destroy empties that, where the plugin leaves it.`,
  });
}

export const messaging: GcpTypes = {
  Topic: regular({
    resource: 'google_pubsub_topic',
    fields: {},
    importId: byName,
    foundBy: () => ({}),
    inputs: named,
    attributes: (main) => ({ topic_path: main('id') }),
  }),

  Subscription: regular({
    resource: 'google_pubsub_subscription',
    fields: {
      topic: 'topic',
      push_config: { to: 'push_config', fields: snakeCased('push_endpoint attributes') },
    },
    importId: byName,
    foundBy: () => ({}),
    inputs(node, inputs) {
      // Zero asks for the service's default, which it then reports.
      const deadline = node.config.take('ack_deadline_seconds');
      return {
        ...named(node, inputs),
        ack_deadline_seconds: peek(deadline) === 0 ? null : deadline,
      };
    },
    attributes: (main, node) => ({
      name_path: main('id'),
      topic: node.config.take('topic'),
      topic_path: new Call('concat', [
        'projects/',
        main('project'),
        '/topics/',
        node.config.take('topic'),
      ]),
      ack_deadline_seconds: main('ack_deadline_seconds'),
    }),
  }),

  TopicPolicy: policyOn('topic'),
  SubscriptionPolicy: policyOn('subscription'),
};
