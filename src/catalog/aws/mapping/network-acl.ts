import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { attachable, attachRequest, lastingChange } from './attachable.js';
import { aws, givenId, implied, type AwsTypes } from './node.js';

const entryFields: FieldTable = {
  ...snakeCased('NetworkAclId RuleNumber Protocol RuleAction Egress CidrBlock Ipv6CidrBlock'),
  PortRange: { fields: { From: 'from_port', To: 'to_port' } },
  IcmpTypeCode: { fields: { Type: 'icmp_type', Code: 'icmp_code' } },
};

const associationId: ImportId = ({ property, inputs }) =>
  property(
    'network_acl_associations',
    pythonText(member(inputs, 'subnet_id') ?? null),
    'new_assoc_id',
  );

const entryId: ImportId = ({ inputs }) => {
  const parts = ['network_acl_id', 'rule_number', 'protocol', 'egress'];
  return parts.map((name) => pythonText(member(inputs, name) ?? false).toLowerCase()).join(':');
};

function associate(node: CloudNode, id: Expression): void {
  const type = 'aws_network_acl_association';
  const subnets = node.related(aws('ec2.Subnet'));
  const named = attachRequest(node).take('SubnetId');
  if (isExternal(node) && (named !== null || subnets.some(isExternalTarget))) {
    throw lastingChange(node, type);
  }
  const ids = new Map(subnets.map((it) => [it.key, it.attribute('aws_resource_id')]));
  if (named !== null) ids.set('', named);
  for (const [part, subnet] of ids) {
    node.resource(
      type,
      { network_acl_id: id, subnet_id: subnet },
      { part, importId: associationId },
    );
  }
}

export const acls: AwsTypes = {
  'ec2.NetworkACL': attachable(
    {
      resource: 'aws_network_acl',
      tested: 'applied',
      fields: snakeCased('VpcId'),
      implied: { vpc_id: 'ec2.Vpc' },
      tags: 'network-acl',
      attributes: (main) => ({
        create_response: { NetworkAclId: main('id'), VpcId: main('vpc_id') },
      }),
    },
    associate,
  ),

  'ec2.NetworkAclEntry': {
    resource: 'aws_network_acl_rule',
    tested: 'applied',
    notes: 'It does not overwrite an entry that has its number. A change replaces the entry.',
    tables: [{ type: 'aws_network_acl_rule', fields: entryFields }],
    build(node) {
      givenId(node);
      if (isExternal(node)) return;
      const inputs = {
        network_acl_id: implied(node, 'ec2.NetworkACL'),
        ...translate(node.config, entryFields),
      };
      const entry = node.resource('aws_network_acl_rule', inputs, { importId: entryId });
      node.give({
        network_acl_id: entry('network_acl_id'),
        rule_number: entry('rule_number'),
        egress: entry('egress'),
      });
    },
  },
};
