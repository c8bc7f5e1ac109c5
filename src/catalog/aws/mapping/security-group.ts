import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed } from '../../cloud/field-table.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';

/**
 * AWS lets everything out of a new group, by IPv6 too where the VPC has that. The provider revokes
 * this, so it is asked for again, at creation only: later rules are resources of their own.
 */
function defaultEgress(node: CloudNode, vpcId: Expression): ExpressionMap {
  const question: ExpressionMap = vpcId === null ? { default: true } : { id: vpcId };
  const vpc = node.lookUp('aws_vpc', question, { isPinned: true });
  return {
    protocol: '-1',
    from_port: 0,
    to_port: 0,
    cidr_blocks: ['0.0.0.0/0'],
    ipv6_cidr_blocks: computed((block) => (block ? ['::/0'] : []), vpc('ipv6_cidr_block')),
  };
}

export const securityGroup: AwsTypes = {
  'ec2.SecurityGroup': regular({
    resource: 'aws_security_group',
    tested: 'applied',
    notes: "It keeps AWS's default egress rule. A new name or description replaces it.",
    fields: { GroupName: 'name', Description: 'description', VpcId: 'vpc_id' },
    implied: { vpc_id: 'ec2.Vpc' },
    tags: 'security-group',
    lookUp: 'id',
    ignoreChanges: ['egress'],
    inputs: (node, inputs) => ({
      ...inputs,
      name: node.config.take('GroupName') ?? node.instance.id,
      egress: [defaultEgress(node, member(inputs, 'vpc_id') ?? null)],
    }),
    attributes(main) {
      const described = {
        GroupId: main('id'),
        GroupName: main('name'),
        Description: main('description'),
        VpcId: main('vpc_id'),
      };
      return { create_response: described, resource: described };
    },
  }),
};
