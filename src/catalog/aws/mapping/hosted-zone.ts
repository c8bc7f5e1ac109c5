import { Call } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { member, type Value } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import {
  computed,
  snakeCased,
  translate,
  unsupported,
  type FieldTable,
} from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { givenId, implied, type AwsTypes } from './node.js';

const zonePrefix = '/hostedzone/';

/** The API, and so the plugin, puts a prefix on a zone's id. The provider does not. */
export function bareId(id: Value): Value {
  return id === null ? null : pythonText(id).replace(zonePrefix, '');
}

const zoneFields: FieldTable = {
  ...snakeCased('Name DelegationSetId'),
  CallerReference: { ignored: 'The provider makes its own.' },
  HostedZoneConfig: { fields: { Comment: 'comment' } },
};

function makeZone(node: CloudNode): Handle {
  const written = translate(node.config, zoneFields);
  const network = node.config.nested('VPC');
  const named = network.take('VPCId');
  const vpc = implied(node, 'ec2.Vpc') ?? named;
  const region = network.take('VPCRegion');
  const isPrivate = node.config.nested('HostedZoneConfig').written('PrivateZone');
  if (vpc === null && peek(isPrivate.value) === true) {
    throw unsupported(isPrivate, 'A private zone needs a VPC. Give it a relationship to a Vpc.');
  }
  const inputs = {
    comment: '',
    ...written,
    name: givenId(node) ?? member(written, 'name') ?? null,
    vpc: vpc === null ? null : [{ vpc_id: vpc, vpc_region: region }],
    force_destroy: node.inputsOf('delete')[0]?.take('force_delete') ?? null,
  };
  return node.resource('aws_route53_zone', inputs, {
    importId: ({ property }) => bareId(property('aws_resource_id')),
  });
}

function findZone(node: CloudNode): Handle {
  const id = givenId(node);
  if (id === null) throw node.mistake('With use_external_resource, a node needs a resource_id.');
  node.inputsOf('delete')[0]?.ignore('force_delete');
  return node.lookUp('aws_route53_zone', { zone_id: computed(bareId, id) });
}

export const hostedZone: AwsTypes = {
  'route53.HostedZone': {
    resource: 'aws_route53_zone',
    tested: 'applied',
    notes: "A VPCRegion that is left out is the node's own region.",
    tables: [{ type: 'aws_route53_zone', fields: zoneFields }],
    idleTasks: 'prepare_assoc detach_from',
    build(node) {
      const zone = isExternal(node) ? findZone(node) : makeZone(node);
      const id = new Call('concat', [zonePrefix, zone('zone_id')]);
      node.give({ aws_resource_id: id, aws_resource_arn: id });
    },
  },
};
