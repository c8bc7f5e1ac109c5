import type { CloudType } from '../../cloud/cloud-type.js';
import { givenId, type AwsTypes } from './node.js';

/** A parent of other types, which has no task of its own. Any that a derived type binds is refused. */
function inert(resource: string): CloudType {
  return {
    resource,
    creation: '',
    deletion: null,
    tested: 'applied',
    notes: 'It is a parent of other types, and makes nothing.',
    build(node) {
      const id = givenId(node);
      if (id !== null) node.give({ aws_resource_id: id });
      node.properties.ignore(...node.properties.keys);
      node.config.ignore(...node.config.keys);
    },
  };
}

export const baseTypes: AwsTypes = {
  'ec2.BaseType': inert('aws_ec2_tag'),
  'ec2.VpcPeeringRequest': inert('aws_vpc_peering_connection_accepter'),
};
