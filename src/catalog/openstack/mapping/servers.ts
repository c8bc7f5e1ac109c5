import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { SchemaTable } from '../../cloud/cloud-type.js';
import { joined, snakeCased, unsupported } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { serverAddresses } from './addresses.js';
import { ifForm, requireForm } from './finding.js';
import { flavorFinder } from './flavors.js';
import { claimedAddress } from './floating-ips.js';
import {
  byIdWith,
  byPath,
  implied,
  linksTo,
  related,
  warnOfNoEffect,
  type OpenstackTypes,
} from './node.js';
import { groupLinks, portGroupsTable } from './port-groups.js';
import { attachmentTable } from './ports.js';
import { regular } from './regular.js';
import { chosen, deviceFields, disksOf } from './server-disks.js';
import { nicFields, nicsOf, relatedNics, requireDefaultNetwork } from './server-networks.js';
import { secure } from './server-security.js';
import { isOlder, spellingsOf } from './spellings.js';

const resource = 'openstack_compute_instance_v2';

const associationTable: SchemaTable = {
  type: 'openstack_compute_floatingip_associate_v2',
  fields: snakeCased('floating_ip instance_id fixed_ip'),
};

function inputsOf(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const nics = nicsOf(node);
  if (nics.length === 0 && !node.config.isPartial) requireDefaultNetwork(node);
  const flavor = chosen(node, 'flavor');
  if (flavor === null) throw node.mistake('This server has no flavor.');
  const group = implied(node, 'ServerGroup');
  return {
    ...joined(inputs, group === null ? {} : { scheduler_hints: { group } }),
    ...disksOf(node),
    flavor_id: ifForm('id', flavor, flavorFinder.idForm),
    flavor_name: ifForm('name', flavor, flavorFinder.idForm),
    key_pair: inputs['key_pair'] ?? implied(node, 'KeyPair', 'name'),
    network: nics.map(({ block }) => block),
    security_groups: secure(node, nics),
    stop_before_destroy: node.runs('stop'),
  };
}

/** The plugin gives a server that exists an interface on each related port and network. */
function extend(node: CloudNode, instance_id: Expression): void {
  for (const { block, port, target } of relatedNics(node)) {
    if (!target || (isOlder(node.instance) && isExternalTarget(target))) continue;
    node.resource(
      attachmentTable.type,
      { instance_id, port_id: port, network_id: block['uuid'] ?? null },
      {
        part: target.key,
        importId: port === null ? () => null : byPath('instance_id', 'port_id'),
      },
    );
  }
  const joining = groupLinks(node).find(({ isGiven }) => !isGiven);
  if (!joining) return;
  const message = `An external server cannot join the security group ${joining.target.key}.`;
  const hint = `Give the group to its ports, by ${portGroupsTable.type}.`;
  throw node.mistake(message, hint, 'unsupported-operation');
}

/** Associates the floating IPs that it is connected to, and gives their addresses. */
function associate(node: CloudNode, instance_id: Expression, main: Handle): Expression[] {
  const links = linksTo(
    node,
    'FloatingIP',
    ['connect_floating_ip', 'connect_floatingip'],
    ['disconnect_floating_ip', 'disconnect_floatingip'],
  );
  return links.map(({ target, inputs, isGiven }) => {
    const fixed_ip = inputs.take('fixed_ip');
    inputs.ignore('floating_ip');
    if (isGiven) return target.attribute('floating_ip_address');
    const floating_ip = claimedAddress(node, target, [fixed_ip ?? main('access_ip_v4')]);
    return node.resource(
      associationTable.type,
      { floating_ip, instance_id, fixed_ip },
      { part: target.key, importId: byPath('floating_ip', 'instance_id', 'fixed_ip') },
    )('floating_ip');
  });
}

function isAssociation({ relationship }: Neighbour): boolean {
  return relationship.hierarchy.some((it) => it.endsWith('.port_connected_to_floating_ip'));
}

/** The floating IPs that its ports have by the time that it starts. */
function addressesOfPorts(node: CloudNode): Expression[] {
  return related(node, 'Port')
    .flatMap((port) => [
      ...port.related(...spellingsOf('FloatingIP')).filter(isAssociation),
      ...related(node, 'FloatingIP').filter((address) =>
        related(address, 'Port').some(({ instance }) => instance === port.instance),
      ),
    ])
    .map((it) => it.attribute('floating_ip_address'));
}

function giveAddresses(node: CloudNode, main: Handle, floating: Expression | undefined): void {
  const { properties } = node;
  const [isPublic, isV6] = ['use_public_ip', 'use_ipv6_ip'].map((name) =>
    earlyBoolean(properties.written(name)),
  );
  const mayHaveOne = isExternal(node) || related(node, 'Port').some(isExternalTarget);
  if (isPublic && floating === undefined && mayHaveOne) {
    const hint =
      'The provider does not tell it. Connect the server or its port to the floating IP.';
    throw unsupported(properties.written('use_public_ip'), hint);
  }
  const { v4, v6, either } = serverAddresses(main);
  node.give({
    ip: isPublic ? (floating ?? either) : isV6 ? v6 : either,
    ipv4_address: v4,
    ipv6_address: v6,
    ipv6: v6,
  });
  // Null would say that it has none.
  if (floating === undefined && mayHaveOne) return;
  node.give({ public_ip: floating ?? null, public_ip_address: floating ?? null });
}

function links(node: CloudNode, id: Expression, main: Handle | undefined): void {
  // These wait for the server to run, as the provider does, and fetch the password.
  for (const inputs of node.inputsOf('configure', 'start', 'stop'))
    inputs.ignore('private_key_path');
  node.properties.ignore('use_password', 'encode_user_data');
  if (node.properties.has('management_network_name')) {
    const hint = 'It adds no interface, as from release 3 of the plugin. Relate the server to it.';
    warnOfNoEffect(node, node.properties.written('management_network_name'), hint);
  }
  if (isExternal(node)) extend(node, id);
  if (main) giveAddresses(node, main, [...associate(node, id, main), ...addressesOfPorts(node)][0]);
}

function findById(node: CloudNode, given: Expression): Handle {
  const message = 'The provider cannot find a server by name. Give its id.';
  return node.lookUp(resource, { id: requireForm(node, 'id', given, message) });
}

export const servers: OpenstackTypes = {
  Server: regular({
    resource,
    notes:
      'An external one is found only by its id. `user_data` is sent without a MIME wrapper. The provider cannot fetch the password that `use_password` asks for, so there is no attribute `password`. `management_network_name` and the `device_name` of a disk that it boots with have no effect. `WindowsServer` is the same.',
    word: 'server',
    name: 'name',
    finder: findById,
    fields: {
      ...snakeCased('name availability_zone user_data metadata config_drive admin_pass tags'),
      userdata: 'user_data',
      meta: 'metadata',
      key_name: 'key_pair',
      has_config_drive: 'config_drive',
      admin_password: 'admin_pass',
      adminPass: 'admin_pass',
      scheduler_hints: {
        to: 'scheduler_hints',
        fields: snakeCased('group different_host same_host target_cell build_near_host_ip'),
      },
    },
    tables: [
      associationTable,
      portGroupsTable,
      {
        type: resource,
        fields: {
          networks: { to: 'network', fields: nicFields },
          block_device_mapping_v2: { to: 'block_device', fields: deviceFields },
        },
      },
    ],
    importId: byIdWith('network', 'block_device', 'scheduler_hints'),
    inputs: inputsOf,
    links,
  }),

  ServerGroup: regular({
    resource: 'openstack_compute_servergroup_v2',
    notes: 'An external one needs its id.',
    word: 'server_group',
    name: 'name',
    fields: snakeCased('name policies'),
    inputs(node, inputs) {
      const policy = isOlder(node.instance) ? node.properties.take('policy') : null;
      return policy === null ? inputs : { ...inputs, policies: [policy] };
    },
  }),
};
