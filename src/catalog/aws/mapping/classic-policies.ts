import type { Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { classicBalancerType } from './classic-balancer.js';
import { namedById } from './naming.js';
import { aws, givenId, implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';

/** The provider can import none of the resources in this file. */
const importId = (): null => null;
const notes =
  'The provider cannot import one: give `adopt` a `--skip`, and the next apply asks AWS to make it again.';

const stickiness = 'aws_lb_cookie_stickiness_policy';
const stickinessFields: FieldTable = {
  LoadBalancerName: 'load_balancer',
  PolicyName: 'name',
  ...snakeCased('CookieExpirationPeriod'),
};

/** The port that `start` names, or the first of a related Listener node, or else of the balancer. */
function stickyPort(node: CloudNode): Expression {
  const [start] = node.inputsOf('start_sticky');
  if (!start) {
    const message =
      'A stickiness policy whose "start_sticky" task is switched off is not supported.';
    throw node.mistake(message, 'A policy always serves a listener.', 'unsupported-operation');
  }
  const port = start.nested('resource_config').take('LoadBalancerPort');
  if (port !== null) return port;
  const [owner] = ['elb.Classic.Listener', classicBalancerType].flatMap((it) =>
    node.related(aws(it)),
  );
  const [first] = owner?.config.items('Listeners') ?? [];
  return first ? first.take('LoadBalancerPort') : (owner?.config.take('Listeners') ?? null);
}

export const classicPolicies: AwsTypes = {
  'elb.Classic.Policy': regular({
    resource: 'aws_load_balancer_policy',
    tested: 'applied',
    notes,
    fields: {
      ...snakeCased('LoadBalancerName PolicyName PolicyTypeName'),
      PolicyAttributes: {
        to: 'policy_attribute',
        fields: { AttributeName: 'name', AttributeValue: 'value' },
      },
    },
    implied: { load_balancer_name: classicBalancerType },
    name: 'policy_name',
    id: 'policy_name',
    arn: null,
    importId,
    inputs(node, written) {
      node.properties.ignore('cloudify_tagging');
      return namedById(node, written, 'policy_name');
    },
    attributes: (main) => ({
      PolicyName: main('policy_name'),
      LoadBalancerName: main('load_balancer_name'),
    }),
  }),

  'elb.Classic.Policy.Stickiness': {
    resource: stickiness,
    creation: 'create_sticky',
    tested: 'planned',
    notes,
    tables: [{ type: stickiness, fields: stickinessFields }],
    build(node) {
      node.properties.ignore('cloudify_tagging');
      if (isExternal(node)) {
        node.inputsOf('start_sticky');
        return node.give({ aws_resource_id: givenId(node) });
      }
      const inputs = {
        load_balancer: implied(node, classicBalancerType),
        ...translate(node.config, stickinessFields),
        lb_port: stickyPort(node),
      };
      const main = node.resource(stickiness, inputs, { importId });
      node.give({ PolicyName: main('name'), LoadBalancerName: main('load_balancer') });
    },
  },
};

/** Registers a machine with the balancers that its `elb.instance.connected_to` points at. */
export function joinBalancers(node: CloudNode, instance: Expression): void {
  for (const { target } of node.linksRunning('assoc', 'disassoc')) {
    const inputs = { elb: target.attribute('aws_resource_id'), instance };
    node.resource('aws_elb_attachment', inputs, { part: target.key, importId });
  }
}
