import { sameExpression } from '../../../model/equality.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { ImportId } from '../../../model/resource.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { SchemaTable } from '../../cloud/cloud-type.js';
import { snakeCased, translate, unsupported } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { portAddresses } from './addresses.js';
import { claimedAddress } from './floating-ips.js';
import { adminState, neutronFields, subnetFinder } from './networks.js';
import { byIdWith, byPath, linksTo, related, type Link, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';
import { joinRouters } from './router-links.js';
import { groupLinks, joinGroups } from './port-groups.js';

const resource = 'openstack_networking_port_v2';
const fixedIpFields = snakeCased('subnet_id ip_address');

export const attachmentTable: SchemaTable = {
  type: 'openstack_compute_interface_attach_v2',
  fields: snakeCased('instance_id port_id network_id'),
};

const associationTable: SchemaTable = {
  type: 'openstack_networking_floatingip_associate_v2',
  fields: { port_id: 'port_id', fixed_ip_address: 'fixed_ip' },
};

/** Neutron works the subnet out from an address. The provider needs it said. */
function soleSubnet(node: CloudNode, network_id: Expression): Expression {
  const [first, second] = related(node, 'Subnet');
  if (!first) return node.lookUp(subnetFinder.type, { network_id })('id');
  if (!second) return first.attribute('id');
  const hint = 'Write each address into fixed_ips, with its subnet_id.';
  throw node.mistake("Which of this port's subnets has its fixed address is not clear.", hint);
}

function fixedIpsOf(node: CloudNode, network: Expression): ExpressionMap[] {
  const written = node.config.items('fixed_ips').map((it) => translate(it, fixedIpFields));
  const ip_address = node.properties.take('fixed_ip');
  const isListed = written.some((it) => sameExpression(it['ip_address'] ?? null, ip_address));
  const all: ExpressionMap[] =
    ip_address === null || isListed ? written : [...written, { ip_address }];
  if (all.every((it) => 'subnet_id' in it)) return all;
  const subnet_id = soleSubnet(node, network);
  return all.map((it) => ({ subnet_id, ...it }));
}

function serverLinks(node: CloudNode): Link[] {
  const tasks = ['create_server_interface', 'attach_to_server'];
  const links = linksTo(node, 'Server', tasks, ['detach', 'delete_server_interface']);
  for (const { target } of links) {
    for (const { inputs } of node.bindings.claim(tasks, target.relationship)) {
      inputs.ignore('port_id', 'device_id');
    }
  }
  return links;
}

function inputsOf(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const network = inputs['network_id'] ?? related(node, 'Network')[0]?.attribute('id') ?? null;
  const relatedGroups = related(node, 'SecurityGroup').map((it) => it.attribute('id'));
  const groups = inputs['security_group_ids'] ?? (relatedGroups.length > 0 ? relatedGroups : null);
  return {
    ...inputs,
    network_id: network,
    fixed_ip: fixedIpsOf(node, network),
    security_group_ids: groups,
    // The plugin asks for an empty list, where the provider would get the project's default group.
    no_security_groups: groups === null || null,
    // Nova sets this when it attaches the port, and refuses a port that has it.
    ...(serverLinks(node).length > 0 && { device_id: null }),
  };
}

const byAddress: ImportId = async ({ inputs: { floating_ip = null }, lookUp }) =>
  (await lookUp('openstack_networking_floatingip_v2', { address: floating_ip }))['id'] ?? null;

function associate(node: CloudNode, port_id: Expression, fixed: Expression): void {
  const links = linksTo(node, 'FloatingIP', ['update', 'connect_port'], ['disconnect_port']);
  for (const { target, inputs, isGiven } of links) {
    const written = translate(inputs.nested('args'), associationTable.fields);
    if (isGiven) continue;
    node.resource(
      associationTable.type,
      { floating_ip: claimedAddress(node, target, fixed), port_id, ...written },
      { part: target.key, importId: byAddress },
    );
  }
}

function links(node: CloudNode, port_id: Expression, main: Handle | undefined): void {
  const { config } = node;
  if (isExternal(node) && config.has('allowed_address_pairs')) {
    const hint =
      'The provider cannot change a port that it does not own. Leave out use_external_resource, and import it.';
    throw unsupported(config.written('allowed_address_pairs'), hint);
  }
  // A port that is made here has its groups from the start.
  const groups = groupLinks(node).filter(
    ({ isGiven }) => !isGiven && (isExternal(node) || config.has('security_groups')),
  );
  joinGroups(
    node,
    port_id,
    groups.map(({ target }) => target.attribute('id')),
    '',
  );
  joinRouters(node, 'port_id', port_id);
  associate(node, port_id, main?.('all_fixed_ips') ?? []);
  for (const { target } of serverLinks(node).filter(({ isGiven }) => !isGiven)) {
    node.resource(
      attachmentTable.type,
      { instance_id: target.attribute('id'), port_id },
      { part: target.key, importId: byPath('instance_id', 'port_id') },
    );
  }
}

export const ports: OpenstackTypes = {
  Port: regular({
    resource,
    notes:
      'With no security group it has none, as in the plugin, and not the default one. A fixed address with no `subnet_id` takes the one related subnet, or the only one of its network. `fixed_ips` is a list of addresses, and an item can also be read by `ip_address`, as in earlier releases.',
    word: 'port',
    name: 'name',
    finder: { type: resource, id: 'port_id' },
    fields: {
      ...neutronFields,
      ...adminState,
      ...snakeCased(
        'name network_id mac_address device_id device_owner dns_name qos_policy_id',
        'port_security_enabled security_group_ids',
      ),
      is_port_security_enabled: 'port_security_enabled',
      security_groups: 'security_group_ids',
      allowed_address_pairs: {
        to: 'allowed_address_pairs',
        fields: snakeCased('ip_address mac_address'),
      },
      extra_dhcp_opts: {
        to: 'extra_dhcp_option',
        fields: { opt_name: 'name', opt_value: 'value', ip_version: 'ip_version' },
      },
      'binding:vnic_type': 'binding.vnic_type',
      'binding:host_id': 'binding.host_id',
      binding_vnic_type: 'binding.vnic_type',
      binding_host_id: 'binding.host_id',
    },
    tables: [
      associationTable,
      attachmentTable,
      { type: resource, fields: { fixed_ips: { to: 'fixed_ip', fields: fixedIpFields } } },
    ],
    importId: byIdWith('fixed_ip'),
    inputs: inputsOf,
    links,
    attributes: (main) => ({
      ...portAddresses(main),
      fixed_ips: main('all_fixed_ips'),
      fixed_ip_address: main('all_fixed_ips', 0),
      mac_address: main('mac_address'),
      allowed_address_pairs: main('allowed_address_pairs'),
    }),
  }),
};
