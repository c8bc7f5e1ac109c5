import { warning } from '../../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { snakeCased, translate, unsupported } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { aws, implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';

const associationFields = snakeCased(
  'InstanceId NetworkInterfaceId PrivateIpAddress AllowReassociation',
);

const address = regular({
  resource: 'aws_eip',
  tested: 'applied',
  notes:
    'Its id is its address. As in the plugin, a relationship associates it with an Interface, but not with an Instances node. `use_unassociated_addresses` is refused.',
  fields: snakeCased('Domain Address PublicIpv4Pool NetworkBorderGroup IpamPoolId'),
  tags: 'elastic-ip',
  id: 'public_ip',
  lookUp: 'public_ip',
  tables: [{ type: 'aws_eip_association', fields: associationFields }],
  importId: ({ property }) => property('allocation_id'),
  attributes: (main, node) => ({
    allocation_id: main('id'),
    create_response: {
      PublicIp: main('public_ip'),
      AllocationId: main('id'),
      Domain: main('domain'),
    },
    ...associate(node, main),
  }),
});

/** Adds the association, if the node asks for one, and gives its attributes. */
function associate(node: CloudNode, main: Handle): ExpressionMap {
  const [start] = node.inputsOf('attach');
  for (const inputs of node.inputsOf('attach', 'detach')) inputs.ignore('force_operation');
  const attachesExisting = earlyBoolean(node.properties.written('attach_existing_address'));
  if (!start) return {};
  const request = translate(start.nested('resource_config'), associationFields);
  if (isExternal(node) && !attachesExisting) return {};
  const isAimed = 'instance_id' in request || 'network_interface_id' in request;
  const related: Expression = isAimed ? null : implied(node, 'ec2.Interface');
  if (!isAimed && related === null) {
    warnOfInstance(node);
    return {};
  }
  const association = node.resource(
    'aws_eip_association',
    { allocation_id: main('id'), network_interface_id: related, ...request },
    { importId: ({ property }) => property('association_id') },
  );
  return { association_id: association('id') };
}

function warnOfInstance(node: CloudNode): void {
  const [machine] = node.related(aws('ec2.Instances'));
  if (!machine) return;
  const message =
    'A relationship to an Instances node does not associate the address, as in Cloudify.';
  const hint = 'Relate it to an Interface, or give "start" a resource_config with an InstanceId.';
  node.context.warn(
    warning('ignored-property', message, { ...machine.relationship.locate(), hint }),
  );
}

export const addresses: AwsTypes = {
  'ec2.ElasticIP': {
    ...address,
    build(node) {
      const reuse = node.properties.written('use_unassociated_addresses');
      if (earlyBoolean(reuse) && !isExternal(node)) {
        const hint =
          'A plan cannot tell which address will be free. Name one, with use_external_resource, resource_id and attach_existing_address.';
        throw unsupported(reuse, hint);
      }
      return address.build(node);
    },
  },
};
