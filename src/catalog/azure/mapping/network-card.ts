import { warning } from '../../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { byInputs } from '../../cloud/import-ids.js';
import { isExternal } from '../../cloud/ownership.js';
import {
  settledIn,
  ipConfigurationsOf,
  ownIpConfigurations,
  warnOfRewriting,
} from './ip-configuration.js';
import { link } from './names.js';
import { regular } from './regular.js';
import { mayHaveGroup } from './subnet-links.js';

const toGroup = 'nic_connected_to_network_security_group';

/** The plugin's Basic addresses were open to all, and a Standard one is closed without a group. */
function warnIfClosed(node: CloudNode): void {
  const closed = ipConfigurationsOf(node, 'nic').find(
    ({ publicAddress, subnet }) => publicAddress && subnet && !mayHaveGroup(node, subnet),
  );
  if (!closed) return;
  const message =
    'Neither this card nor its subnet has a security group, so a Standard public address admits nothing.';
  const hint = `Add a relationship ${link(toGroup)[0]}.`;
  node.context.warn(warning('closed-address', message, { ...node.instance.locate(), hint }));
}

function associate(node: CloudNode, main: Handle): void {
  const group = node.relatedBy(...link(toGroup)).at(-1);
  if (!group) return warnIfClosed(node);
  node.resource(
    'azurerm_network_interface_security_group_association',
    { network_interface_id: main('id'), network_security_group_id: group.attribute('resource_id') },
    {
      importId: byInputs('|', 'network_interface_id', 'network_security_group_id'),
    },
  );
}

/** Each of the card's addresses joins each pool. */
function joinPools(node: CloudNode, main: Handle): void {
  const pools = node.linksRunning('attach_nic_to_backend_pool', 'detach_nic_from_backend_pool');
  const count = isExternal(node) ? 1 : ipConfigurationsOf(node, 'nic').length;
  for (const { target } of pools) {
    for (let index = 0; index < count; index++) {
      const inputs = {
        network_interface_id: main('id'),
        ip_configuration_name: main('ip_configuration', index, 'name'),
        backend_address_pool_id: target.attribute('resource_id'),
      };
      node.resource('azurerm_network_interface_backend_address_pool_association', inputs, {
        part: index === 0 ? target.key : `${target.key}/${index}`,
        importId: ({ inputs: known }) => {
          const [card, name, pool] = Object.keys(inputs).map((it) => pythonText(known[it] ?? null));
          return `${card}/ipConfigurations/${name}|${pool}`;
        },
      });
    }
  }
}

/** The last address counts. Where it has no public one, the plugin gives the private one for it. */
function addressesOf(main: Handle, node: CloudNode): ExpressionMap {
  if (isExternal(node)) return { ip: main('private_ip_address') };
  const own = (index: number): Expression => main('ip_configuration', index, 'private_ip_address');
  const addresses = ownIpConfigurations(node, 'nic').map(
    ({ publicAddress }, index) => publicAddress?.attribute('public_ip_address') ?? own(index),
  );
  const last = addresses.at(-1) ?? null;
  return {
    ip: own(addresses.length - 1),
    public_ip: last,
    public_ip_address: last,
    public_ip_addresses: addresses,
  };
}

export const networkCard = regular({
  resource: 'azurerm_network_interface',
  creation: 'configure',
  notes: 'An external one has no public_ip, and only its first address joins a pool.',
  lookUp: 'name',
  fields: {
    dnsSettings: {
      fields: { dnsServers: 'dns_servers', internalDnsNameLabel: 'internal_dns_name_label' },
    },
    ipConfigurations: { refused: 'The plugin overwrites it. Use IPConfiguration nodes.' },
    networkSecurityGroups: {
      refused: 'The plugin overwrites it. Use nic_connected_to_network_security_group.',
    },
  },
  variant(node) {
    node.inputsOf('create', 'start');
    node.linksRunning('attach_ip_configuration');
    warnOfRewriting(node, 'nic_connected_to_ip_configuration', toGroup);
    // The machine reads it.
    node.properties.ignore('primary');
    return { ignoreChanges: settledIn('ip_configuration', ipConfigurationsOf(node, 'nic')) };
  },
  inputs: (node, inputs) => ({
    ...inputs,
    ip_configuration: ownIpConfigurations(node, 'nic').map((it, index) => ({
      name: it.name,
      primary: index === 0,
      ...it.inSubnet,
      public_ip_address_id: it.publicAddress?.attribute('resource_id') ?? null,
    })),
  }),
  companions: associate,
  attributes(main, node) {
    joinPools(node, main);
    return addressesOf(main, node);
  },
});
