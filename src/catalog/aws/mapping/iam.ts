import { sameExpression } from '../../../model/equality.js';
import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { byInputs } from '../../cloud/import-ids.js';
import { isExternal } from '../../cloud/ownership.js';
import { withLinks } from './iam-links.js';
import { joinIdentityPools } from './identity-pool-roles.js';
import { asJson } from './json-text.js';
import { namedById } from './naming.js';
import { givenId, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

/** The managed policies that a role lists, each once. */
function listedPolicies({ creation, properties }: CloudNode): Expression[] {
  const items = [
    ...creation.items('modify_role_attribute_args'),
    ...properties.items('policy_arns'),
  ];
  const arns = items.map((item) => item.take('PolicyArn'));
  return arns.filter((arn, index) => arns.findIndex((it) => sameExpression(it, arn)) === index);
}

function roleAttributes(main: Handle, node: CloudNode): ExpressionMap {
  const Role = {
    RoleName: main('name'),
    RoleId: main('unique_id'),
    Arn: main('arn'),
    Path: main('path'),
  };
  return {
    account_id: new Call('string_split', [main('arn'), ':', 4]),
    create_response: { Role },
    resource: Role,
    policies: isExternal(node) ? null : listedPolicies(node),
  };
}

const role = regular({
  resource: 'aws_iam_role',
  tested: 'applied',
  notes:
    'Each managed policy is an attachment of its own. Those attached by others are left alone.',
  fields: {
    ...snakeCased('Path Description MaxSessionDuration PermissionsBoundary'),
    RoleName: 'name',
    AssumeRolePolicyDocument: asJson('assume_role_policy'),
    Tags: tagsRule,
  },
  name: 'name',
  id: 'name',
  lookUp: 'name',
  companions(node, main) {
    node.resources(
      'aws_iam_role_policy_attachment',
      listedPolicies(node).map((arn) => ({ role: main('name'), policy_arn: arn })),
      { part: 'listed', importId: byInputs('/', 'role', 'policy_arn') },
    );
  },
  attributes: roleAttributes,
});

function lookUpPolicy(node: CloudNode, id: Expression): Handle {
  const where = (isArn: boolean): Expression =>
    computed((it) => (pythonText(it).startsWith('arn:') === isArn ? it : null), id);
  return node.lookUp('aws_iam_policy', { arn: where(true), name: where(false) });
}

export const iam: AwsTypes = {
  'iam.Role': withLinks('role', {
    ...role,
    async build(node) {
      node.inputsOf('precreate');
      await role.build(node);
      joinIdentityPools(node, node.attributes.get('aws_resource_arn') ?? null);
    },
  }),
  'iam.Policy': regular({
    resource: 'aws_iam_policy',
    tested: 'applied',
    notes:
      'A changed document becomes a new version. An external policy goes by its ARN or its name.',
    fields: {
      ...snakeCased('Path Description'),
      PolicyName: 'name',
      PolicyDocument: asJson('policy'),
      Tags: tagsRule,
    },
    name: 'name',
    id: 'name',
    lookUp: lookUpPolicy,
    importId: ({ property }) => property('aws_resource_arn'),
    inputs: namedById,
    attributes: (main, node) => ({
      aws_resource_id: (isExternal(node) ? givenId(node) : null) ?? main('name'),
    }),
  }),
  'iam.InstanceProfile': regular({
    resource: 'aws_iam_instance_profile',
    tested: 'applied',
    fields: { InstanceProfileName: 'name', Path: 'path', RoleName: 'role', Tags: tagsRule },
    implied: { role: 'iam.Role' },
    name: 'name',
    id: 'name',
    lookUp: 'name',
    inputs: namedById,
    attributes: (main, node) => ({ RoleName: main(isExternal(node) ? 'role_name' : 'role') }),
  }),
  'iam.RolePolicy': regular({
    resource: 'aws_iam_role_policy',
    tested: 'applied',
    fields: { PolicyName: 'name', RoleName: 'role', PolicyDocument: asJson('policy') },
    implied: { role: 'iam.Role' },
    name: 'name',
    id: 'name',
    arn: null,
    importId: byInputs(':', 'role', 'name'),
  }),
  'iam.User': withLinks(
    'user',
    regular({
      resource: 'aws_iam_user',
      tested: 'applied',
      fields: { ...snakeCased('Path PermissionsBoundary'), UserName: 'name', Tags: tagsRule },
      name: 'name',
      lookUp: 'user_name',
      attributes: (main, node) => ({
        aws_resource_id: main(isExternal(node) ? 'user_name' : 'name'),
      }),
    }),
  ),
  'iam.Group': withLinks(
    'group',
    regular({
      resource: 'aws_iam_group',
      tested: 'applied',
      fields: { GroupName: 'name', Path: 'path' },
      name: 'name',
      lookUp: 'group_name',
      attributes: (main, node) => ({
        aws_resource_id: main(isExternal(node) ? 'group_name' : 'name'),
      }),
    }),
  ),
};
