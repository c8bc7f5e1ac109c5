import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { isEmpty, peek } from '../../written/preview.js';
import { earlyBoolean } from '../../written/written.js';
import type { Card } from './launch-interfaces.js';
import { aws } from './node.js';

/** An Elastic IP on the primary interface outlasts a restart, which the provider cannot promise of `public_ip`. */
function elasticAddress(node: CloudNode, [primary]: readonly Card[]): Expression {
  if (primary?.index !== 0 || !primary.source) return null;
  const { key } = primary.source;
  const address = node.related(aws('ec2.ElasticIP')).find((it) => {
    const attachesExisting = peek(it.property('attach_existing_address').value) === true;
    const start = it.instance.operations.get('cloudify.interfaces.lifecycle.start');
    const isPlain =
      start?.implementation.kind === 'plugin' && isEmpty(start.inputs['resource_config'] ?? null);
    const isAssociated = isPlain && (!isExternalTarget(it) || attachesExisting);
    return isAssociated && it.related(aws('ec2.Interface'))[0]?.key === key;
  });
  return address?.attribute('aws_resource_id') ?? null;
}

export function describe(machine: Handle, publicAddress: Expression): ExpressionMap {
  return {
    InstanceId: machine('id'),
    ImageId: machine('ami'),
    InstanceType: machine('instance_type'),
    KeyName: machine('key_name'),
    SubnetId: machine('subnet_id'),
    Placement: { AvailabilityZone: machine('availability_zone') },
    PrivateIpAddress: machine('private_ip'),
    PrivateDnsName: machine('private_dns'),
    PublicIpAddress: publicAddress,
    PublicDnsName: machine('public_dns'),
  };
}

export function addressesOf(
  node: CloudNode,
  machine: Handle,
  cards: readonly Card[],
): ExpressionMap {
  const [usesPublic, usesIpv6] = ['use_public_ip', 'use_ipv6_ip'].map((flag) =>
    earlyBoolean(node.properties.written(flag)),
  );
  const inner = machine('private_ip');
  const outer = elasticAddress(node, cards) ?? machine('public_ip');
  const ipv6 = new Call('lookup', [machine('ipv6_addresses'), 0]);
  const unlessPublic = usesIpv6 ? new Call('coalesce', [ipv6, inner]) : inner;
  const further = cards.flatMap(({ index, source }) =>
    index > 0 && source ? [source.attribute('resource', 'PrivateIpAddress')] : [],
  );
  return {
    ip: usesPublic ? outer : unlessPublic,
    public_ip_address: outer,
    private_ip_address: inner,
    ipv4_address: inner,
    ipv4_addresses: [inner, ...further],
    ipv6_address: ipv6,
    ipv6_addresses: machine('ipv6_addresses'),
    resource: describe(machine, outer),
  };
}
