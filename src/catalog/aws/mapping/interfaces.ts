import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { valueAt } from '../../../model/path.js';
import type { ImportId } from '../../../model/resource.js';
import { meaningOf, member, type Value } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { itemsOf } from '../../cloud/conversions.js';
import {
  computed,
  joined,
  snakeCased,
  translate,
  type FieldTable,
} from '../../cloud/field-table.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { sourcesOf } from '../../cloud/sources.js';
import { withRelatedIds } from './id-list.js';
import { modifications } from './modifications.js';
import { aws, type AwsTypes } from './node.js';
import { regular } from './regular.js';

/** For a list of maps that each hold one value, such as `Ipv6Addresses`. */
export function eachMember(key: string): (list: Expression) => Expression {
  return (list) => computed((items) => itemsOf(items).map((it) => valueAt(it, [key]) ?? it), list);
}

export const byAttachedInterface: ImportId = async ({ inputs, lookUp }) => {
  const id = member(inputs, 'network_interface_id') ?? null;
  const found = await lookUp('aws_network_interface', { id });
  return valueAt(found, ['attachment', 0, 'attachment_id']) ?? null;
};

const changeable: FieldTable = {
  Description: { fields: { Value: 'description' } },
  SourceDestCheck: { fields: { Value: 'source_dest_check' } },
  Groups: 'security_groups',
};

const attachmentFields = snakeCased('InstanceId DeviceIndex NetworkCardIndex');

/** The provider takes the first of an ordered list for the primary address. */
function orderedAddresses(primary: Value, others: Value): Value {
  const all = itemsOf(others);
  const isPrimary = (item: Value): boolean =>
    meaningOf(valueAt(item, ['Primary']) ?? null) === true;
  const listed = [...all.filter(isPrimary), ...all.filter((it) => !isPrimary(it))].map(
    (it) => valueAt(it, ['PrivateIpAddress']) ?? it,
  );
  return [...new Set(primary === null ? listed : [primary, ...listed])];
}

function privateAddresses({ config }: CloudNode): ExpressionMap {
  const [primary, others] = [config.take('PrivateIpAddress'), config.take('PrivateIpAddresses')];
  if (!config.has('PrivateIpAddresses')) return primary === null ? {} : { private_ips: [primary] };
  return {
    private_ip_list_enabled: true,
    private_ip_list: computed(orderedAddresses, primary, others),
  };
}

/** A machine that exists is given the interface that it depends on. A new one launches with it. */
function existingMachine({ instance, context }: CloudNode): Expression {
  const [machine, another] = sourcesOf(instance, context.instances).filter(({ hierarchy }) =>
    hierarchy.includes(aws('ec2.Instances')),
  );
  if (!machine || another || !isExternalTarget({ instance: machine })) return null;
  return member(machine.properties, 'resource_id') ?? null;
}

function attach(node: CloudNode, main: Handle): ExpressionMap {
  node.inputsOf('detach');
  const [start] = node.inputsOf('attach');
  if (!start) return {};
  const request = translate(start.nested('resource_config'), attachmentFields);
  const usual = { instance_id: existingMachine(node), device_index: 1 };
  const inputs = { ...usual, ...request, network_interface_id: main('id') };
  if (inputs.instance_id === null) return { device_index: request['device_index'] ?? null };
  const attachment = node.resource('aws_network_interface_attachment', inputs, {
    importId: byAttachedInterface,
  });
  return { device_index: inputs.device_index, attachment_id: attachment('attachment_id') };
}

export const interfaces: AwsTypes = {
  'ec2.Interface': regular({
    resource: 'aws_network_interface',
    tested: 'applied',
    fields: {
      ...snakeCased('SubnetId Description InterfaceType Ipv6AddressCount EnablePrimaryIpv6'),
      ...snakeCased('Ipv4PrefixCount Ipv6PrefixCount'),
      Groups: 'security_groups',
      SecondaryPrivateIpAddressCount: 'private_ips_count',
      Ipv6Addresses: { to: 'ipv6_addresses', convert: eachMember('Ipv6Address') },
      Ipv4Prefixes: { to: 'ipv4_prefixes', convert: eachMember('Ipv4Prefix') },
      Ipv6Prefixes: { to: 'ipv6_prefixes', convert: eachMember('Ipv6Prefix') },
    },
    implied: { subnet_id: 'ec2.Subnet' },
    tags: 'network-interface',
    lookUp: 'id',
    tables: [
      { type: 'aws_network_interface', fields: changeable },
      { type: 'aws_network_interface_attachment', fields: attachmentFields },
    ],
    inputs: (node, inputs) =>
      joined(
        {
          ...inputs,
          ...privateAddresses(node),
          security_groups: withRelatedIds(
            node,
            inputs['security_groups'] ?? null,
            'ec2.SecurityGroup',
          ),
        },
        modifications(node, 'modify_network_interface_attribute', changeable),
      ),
    attributes(main, node) {
      const described = {
        NetworkInterfaceId: main('id'),
        SubnetId: main('subnet_id'),
        MacAddress: main('mac_address'),
        PrivateIpAddress: main('private_ip'),
        PrivateDnsName: main('private_dns_name'),
      };
      return {
        create_response: { ...described, NetworkInterface: described },
        resource: described,
        ...attach(node, main),
      };
    },
  }),
};
