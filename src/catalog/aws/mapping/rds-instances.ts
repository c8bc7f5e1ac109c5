import type { ExpressionMap } from '../../../model/expression.js';
import { mapMembers, mapOf, member } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { computed, translate, unsupported, type FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { earlyText } from '../../written/written.js';
import { aws, type AwsTypes } from './node.js';
import { deletionFields, instanceFields, replicaFields, reported } from './rds-fields.js';
import { connected, connectedIds, rdsNamed } from './rds-links.js';
import { regular } from './regular.js';

/** Of several targets of one type the last counts. */
function groupsOf(node: CloudNode): ExpressionMap {
  return {
    db_subnet_group_name: connectedIds(node, 'rds.SubnetGroup').at(-1) ?? null,
    option_group_name: connectedIds(node, 'rds.OptionGroup').at(-1) ?? null,
  };
}

function instanceLinks(node: CloudNode): ExpressionMap {
  const securityGroups = connectedIds(node, 'ec2.SecurityGroup');
  return {
    ...groupsOf(node),
    parameter_group_name: connectedIds(node, 'rds.ParameterGroup').at(-1) ?? null,
    vpc_security_group_ids: securityGroups.length > 0 ? securityGroups : null,
    backup_retention_period: 1,
  };
}

function replicaLinks(node: CloudNode): ExpressionMap {
  const groups = groupsOf(node);
  const source = connected(node, 'rds.Instance').at(-1);
  // With a subnet group, the provider wants the source by its ARN.
  const hasSubnets =
    groups['db_subnet_group_name'] !== null || node.config.has('DBSubnetGroupName');
  return {
    ...groups,
    replicate_source_db:
      source?.attribute(hasSubnets ? 'aws_resource_arn' : 'aws_resource_id') ?? null,
    publicly_accessible: false,
    auto_minor_version_upgrade: source?.attribute('AutoMinorVersionUpgrade') ?? null,
  };
}

/** A relationship to a role names the field that it fills, and the role's attribute for it. */
function rolesOf(node: CloudNode, fields: FieldTable): ExpressionMap {
  const entries = node
    .linksRunning('prepare_assoc', 'detach_from')
    .flatMap(({ target, inputs }) => {
      const field = inputs.written('iam_role_type_key');
      const attribute = inputs.written('iam_role_id_key');
      if (!target.is(aws('iam.Role'))) return [];
      const [key, name] = [earlyText(field), earlyText(attribute)];
      if (key === undefined || name === undefined) return [];
      const rule = member(fields, key);
      if (typeof rule === 'string') return [[rule, target.attribute(name)] as const];
      throw unsupported(
        field,
        'It must name a field such as MonitoringRoleArn or DomainIAMRoleName.',
      );
    });
  return mapOf(entries);
}

/** A node with connections keeps its property beneath the `resource_config` of its creation. */
function underlying(node: CloudNode, fields: FieldTable): ExpressionMap {
  const isConnected = node.relatedBy('cloudify.relationships.connected_to').length > 0;
  if (!isConnected || !node.creation.has('resource_config')) return {};
  const property = node.properties.nested('resource_config');
  return { ...translate(property, fields), ...translate(property.nested('kwargs'), fields) };
}

/** The plugin skips the final snapshot, unless `delete` has a request, which then must say. */
function deletionOf(node: CloudNode): ExpressionMap {
  const [inputs] = node.inputsOf('delete');
  if (!inputs?.has('resource_config')) return { skip_final_snapshot: true };
  const request = inputs.nested('resource_config');
  const deletion = { skip_final_snapshot: false, ...translate(request, deletionFields) };
  const needsName = peek(deletion.skip_final_snapshot) === false && !request.isPartial;
  if (needsName && !request.has('FinalDBSnapshotIdentifier')) {
    throw node.mistake(
      'RDS would refuse to delete this instance, since its final snapshot has no name.',
      'Give "delete" a FinalDBSnapshotIdentifier, or set SkipFinalSnapshot.',
    );
  }
  return deletion;
}

function attributesOf(main: Handle, node: CloudNode): ExpressionMap {
  return {
    ...mapMembers(reported, ([own, external]) => main(isExternal(node) ? external : own)),
    AutoMinorVersionUpgrade: main('auto_minor_version_upgrade'),
    Endpoint: {
      Address: main('address'),
      Port: main('port'),
      HostedZoneId: main('hosted_zone_id'),
    },
  };
}

function database(
  fields: FieldTable,
  linksOf: (node: CloudNode) => ExpressionMap,
  ignoreChanges: readonly string[] = [],
): CloudType {
  const type = regular({
    resource: 'aws_db_instance',
    tested: 'applied',
    notes:
      'Changes are made at once, not in the maintenance window, and may restart it. To delete or replace it takes no final snapshot, unless "delete" has been applied with a FinalDBSnapshotIdentifier. By default an instance with no subnet group is public, as in RDS, and a replica is private.',
    fields,
    tables: [{ type: 'aws_db_instance', fields: deletionFields }],
    name: 'identifier',
    lookUp: 'db_instance_identifier',
    ignoreChanges,
    inputs(node, written) {
      const request = {
        ...linksOf(node),
        ...rolesOf(node, fields),
        ...underlying(node, fields),
        ...rdsNamed(node, written, 'identifier'),
      };
      const subnets = member(request, 'db_subnet_group_name') ?? null;
      const isPublic = computed((name) => name === null || name === 'default', subnets);
      return {
        publicly_accessible: isPublic,
        ...request,
        ...deletionOf(node),
        apply_immediately: true,
      };
    },
    attributes: attributesOf,
  });
  return {
    ...type,
    build(node) {
      // This task only reads the instance.
      node.inputsOf('start');
      if (isExternal(node)) rolesOf(node, fields);
      return type.build(node);
    },
  };
}

export const rdsInstances: AwsTypes = {
  'rds.Instance': database(instanceFields, instanceLinks),
  // A replica inherits its encryption, which the provider would take for a reason to replace it.
  'rds.InstanceReadReplica': {
    ...database(replicaFields, replicaLinks, ['storage_encrypted']),
    tested: 'planned',
  },
};
