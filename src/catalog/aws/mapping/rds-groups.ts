import type { ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { isExternal } from '../../cloud/ownership.js';
import { withIds } from './id-list.js';
import { aws, givenId, type AwsTypes } from './node.js';
import { connectedIds, rdsNamed } from './rds-links.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const parameterFields: FieldTable = {
  ParameterName: 'name',
  ParameterValue: 'value',
  ApplyMethod: 'apply_method',
  ...Object.fromEntries(
    ['Description', 'Source', 'ApplyType', 'DataType', 'AllowedValues', 'IsModifiable'].map(
      (name) => [name, { ignored: 'RDS reports it, and does not set it.' }],
    ),
  ),
};

const optionFields: FieldTable = {
  ...snakeCased('OptionName Port VpcSecurityGroupMemberships DBSecurityGroupMemberships'),
  OptionVersion: 'version',
  OptionSettings: { to: 'option_settings', fields: snakeCased('Name Value') },
};

/** A kind of node that only holds settings, which become a block of the group that relates to it. */
interface Setting {
  readonly type: string;
  readonly group: string;
  readonly resource: string;
  readonly block: string;
  readonly name: string;
  readonly fields: FieldTable;
}

const parameter: Setting = {
  type: 'rds.Parameter',
  group: 'rds.ParameterGroup',
  resource: 'aws_db_parameter_group',
  block: 'parameter',
  name: 'name',
  fields: parameterFields,
};

const option: Setting = {
  type: 'rds.Option',
  group: 'rds.OptionGroup',
  resource: 'aws_db_option_group',
  block: 'option',
  name: 'option_name',
  fields: optionFields,
};

function blockOf(setting: Setting, node: CloudNode, request: Fields = node.config): ExpressionMap {
  const block = translate(request, setting.fields);
  const name = givenId(node) ?? translate(node.config, setting.fields)[setting.name] ?? null;
  const targets = node.linksRunning('attach_to', 'detach_from').map(({ target }) => target);
  if (targets.some((it) => it.is(aws(setting.group)))) {
    throw node.mistake(
      `A relationship from an ${setting.type} to its group is not supported.`,
      'Relate the group to this node.',
      'unsupported-operation',
    );
  }
  const groups = targets
    .filter(
      (it) => setting === option && request === node.config && it.is(aws('ec2.SecurityGroup')),
    )
    .map((it) => it.attribute('aws_resource_id'));
  const memberships = withIds(member(block, 'vpc_security_group_memberships') ?? null, groups);
  return {
    ...block,
    [setting.name]: name,
    ...(memberships !== null && { vpc_security_group_memberships: memberships }),
  };
}

function holder(setting: Setting): CloudType {
  const { resource, block, fields, group, name } = setting;
  return {
    resource,
    creation: 'configure',
    deletion: null,
    tested: 'applied',
    notes: `It becomes part of each ${group} that relates to it, which this blueprint must manage.`,
    tables: [{ type: resource, fields: { block: { to: block, fields } } }],
    build: (node) => node.give({ aws_resource_id: blockOf(setting, node)[name] ?? null }),
  };
}

/** A relationship's own `resource_config` replaces its target's. */
function linkedBlocks(setting: Setting, group: CloudNode): ExpressionMap[] {
  return group
    .linksRunning('attach_to', 'detach_from')
    .filter(({ target }) => target.is(aws(setting.type)))
    .map(({ target, inputs }) => {
      const request = inputs.has('resource_config') ? inputs.nested('resource_config') : undefined;
      return blockOf(setting, group.peer(target.instance, holder(setting)), request);
    });
}

function parametersOf(group: CloudNode): ExpressionMap[] {
  const listed = group.inputsOf('configure').flatMap((inputs) => {
    const request = inputs.nested('resource_config');
    request.ignore('DBParameterGroupName');
    return request.items('Parameters').map((item) => translate(item, parameterFields));
  });
  return [...listed, ...linkedBlocks(parameter, group)];
}

const parameterGroup = regular({
  resource: parameter.resource,
  tested: 'applied',
  notes: 'A parameter that is taken out goes back to its default.',
  fields: {
    DBParameterGroupName: 'name',
    DBParameterGroupFamily: 'family',
    Description: 'description',
    Tags: tagsRule,
  },
  name: 'name',
  id: 'name',
  lookUp: 'name',
  inputs: (node, inputs) => ({ ...rdsNamed(node, inputs), parameter: parametersOf(node) }),
});

const subnetGroup = regular({
  resource: 'aws_db_subnet_group',
  idleTasks: 'prepare_assoc detach_from',
  tested: 'applied',
  fields: {
    DBSubnetGroupName: 'name',
    DBSubnetGroupDescription: 'description',
    SubnetIds: 'subnet_ids',
    Tags: tagsRule,
  },
  name: 'name',
  id: 'name',
  lookUp: 'name',
  inputs: (node, inputs) => ({
    ...rdsNamed(node, inputs),
    subnet_ids: withIds(member(inputs, 'subnet_ids') ?? null, connectedIds(node, 'ec2.Subnet')),
  }),
});

export const rdsGroups: AwsTypes = {
  'rds.SubnetGroup': subnetGroup,
  'rds.ParameterGroup': {
    ...parameterGroup,
    build(node) {
      // With no input this task does nothing. With one, an external group has no mapping for it.
      if (isExternal(node)) node.inputsOf('configure');
      return parameterGroup.build(node);
    },
  },
  'rds.Parameter': holder(parameter),
  'rds.OptionGroup': regular({
    resource: option.resource,
    tested: 'applied',
    fields: {
      ...snakeCased('EngineName MajorEngineVersion OptionGroupDescription'),
      OptionGroupName: 'name',
      Tags: tagsRule,
    },
    name: 'name',
    id: 'name',
    inputs: (node, inputs) => ({ ...rdsNamed(node, inputs), option: linkedBlocks(option, node) }),
  }),
  'rds.Option': holder(option),
};
