import type {
  Declarations,
  PropertyDeclarations,
  RelationshipDeclaration,
} from '../../model/library.js';
import { mapOf, type Value } from '../../model/value.js';
import { containedIn } from '../declare/names.js';
import { onSource, onTarget } from '../declare/operations.js';
import { anyMap, attribute, typed, words } from '../declare/properties.js';
import { under } from '../declare/spellings.js';
import { serviceTasks } from './service.js';

const prefix = 'cloudify.relationships.aws.';
const base = `${prefix}connected_to`;

const unbound = { implementation: '', inputs: { resource_config: anyMap } };

function bound(service: string, module: string, bindings: string): RelationshipDeclaration {
  return onSource(serviceTasks(service, module)(bindings), base);
}

/** Joins the source to the target once both exist. */
function attaching(service: string, module: string): RelationshipDeclaration {
  return bound(service, module, 'establish=attach_to unlink=detach_from');
}

/** Adds the target to the source's settings. */
function preparing(
  service: string,
  module: string,
  inputs?: PropertyDeclarations,
): RelationshipDeclaration {
  const tasks = serviceTasks(service, module);
  return onSource(
    { ...tasks('preconfigure=prepare_assoc', inputs), ...tasks('unlink=detach_from') },
    base,
  );
}

function roleInputs(field: Value): PropertyDeclarations {
  return { iam_role_type_key: ['string', field], iam_role_id_key: ['string', 'aws_resource_arn'] };
}

const transitGateway = serviceTasks('ec2', 'transit_gateway');
const targetId = { get_attribute: ['TARGET', 'aws_resource_id'] };

const transitAttachment: RelationshipDeclaration = {
  ...onSource(
    transitGateway('unlink=delete_vpc_attachment', {
      transit_gateway_attachment_id: typed(
        'string',
        attribute(
          'SOURCE',
          'TransitGatewayVpcAttachments',
          targetId,
          'TransitGatewayVpcAttachment',
          'TransitGatewayAttachmentId',
        ),
      ),
    }),
  ),
  ...onTarget(
    transitGateway('establish=request_vpc_attachment', {
      transit_gateway_id: typed('string', attribute('SOURCE', 'aws_resource_id')),
      vpc_id: typed('string', attribute('TARGET', 'create_response', 'vpc_id')),
      SubnetIds: ['list', [targetId]],
      Options: ['dict', {}],
      TagSpecifications: ['list', []],
    }),
    base,
  ),
};

export const relationships: Declarations['relationships'] = under(prefix, {
  connected_to: onSource(
    mapOf(words('preconfigure postconfigure establish unlink').map((name) => [name, unbound])),
  ),
  'iam.user.connected_to': attaching('iam', 'user'),
  'iam.group.connected_to': attaching('iam', 'group'),
  'iam.role.connected_to': attaching('iam', 'role'),
  'iam.access_key.connected_to': attaching('iam', 'access_key'),
  'iam.login_profile.connected_to': attaching('iam', 'login_profile'),
  'cognito.set_identity_pool_roles': bound(
    'cognito',
    'identity_pool',
    'establish=set unlink=unset',
  ),
  'lambda.invoke.connected_to': attaching('lambda_serverless', 'invoke'),
  'lambda.permission.connected_to': preparing('lambda_serverless', 'permission'),
  'rds.instance.connected_to': preparing('rds', 'instance', roleInputs(null)),
  'rds.instance_read_replica.connected_to': preparing(
    'rds',
    'instance_read_replica',
    roleInputs('MonitoringRoleArn'),
  ),
  'rds.subnet_group.connected_to': preparing('rds', 'subnet_group'),
  'rds.parameter_group.connected_to': attaching('rds', 'parameter_group'),
  'rds.parameter.connected_to': attaching('rds', 'parameter'),
  'rds.option_group.connected_to': attaching('rds', 'option_group'),
  'rds.option.connected_to': attaching('rds', 'option'),
  'route53.hosted_zone.connected_to': preparing('route53', 'hosted_zone'),
  'route53.record_set.connected_to': preparing('route53', 'record_set'),
  'elb.instance.connected_to': bound(
    'elb',
    'classic.load_balancer',
    'establish=assoc unlink=disassoc',
  ),
  'ec2.subnet_connected_to_vpc': bound('ec2', 'subnet', 'establish=set_subnet unlink=unset_subnet'),
  'ec2.attach_transit_gateway_to_vpc': transitAttachment,
  'ebs.attachment.connected_to': onTarget(
    serviceTasks(
      'ec2',
      'ebs',
    )('establish=attach_using_relationship unlink=detach_using_relationship'),
    base,
  ),
  'eks.connected_to_eks_cluster': onTarget(
    serviceTasks('eks', 'cluster')('establish=refresh_kubeconfig unlink=refresh_kubeconfig'),
    base,
  ),
  'route_table.main_contained_in_vpc': onSource(
    serviceTasks('ec2', 'routetable')('preconfigure=attach_as_main'),
    containedIn,
  ),
});
