import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { joined, translate } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { earlyBoolean, earlyText } from '../../written/written.js';
import { features } from './client-config.js';
import {
  addListedDisks,
  attachDisks,
  diskAccountOf,
  diskTypeIn,
  takesDisksAlong,
} from './disks.js';
import { addStartScript } from './extensions.js';
import { ipConfigurationsOf } from './ip-configuration.js';
import {
  linuxFields,
  machineSpelling,
  planFields,
  spotFields,
  windowsFields,
} from './machine-fields.js';
import { generatedName, link } from './names.js';
import { regular, type AzureRegular } from './regular.js';
import { groupOf } from './scope.js';

const longestWindowsName = 15;

function isWindows({ properties }: CloudNode): boolean {
  return earlyText(properties.written('os_family'))?.toLowerCase() === 'windows';
}

function cardsOf(node: CloudNode): Neighbour[] {
  return node.relatedBy(...link('connected_to_nic'));
}

function inputsOf(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const { config, properties } = node;
  const cards = cardsOf(node);
  if (cards.length === 0) {
    throw node.mistake(`This node needs a relationship ${link('connected_to_nic')[0]}.`);
  }
  const isPrimary = (card: Neighbour): boolean => earlyBoolean(card.property('primary')) === true;
  const ordered = [
    ...cards.filter(isPrimary).toReversed(),
    ...cards.filter((it) => !isPrimary(it)),
  ];
  const set = node.relatedBy(...link('connected_to_availability_set')).at(-1);
  const spot = config.nested('spot_instance');
  const asSpot = translate(spot, spotFields);
  const disk = { caching: 'ReadWrite', storage_account_type: diskTypeIn(diskAccountOf(node)) };
  return {
    ...joined({ os_disk: disk }, inputs),
    ...(earlyBoolean(spot.written('is_spot_instance')) && asSpot),
    plan: properties.has('plan') ? translate(properties.nested('plan'), planFields) : null,
    network_interface_ids: ordered.map((card) => card.attribute('resource_id')),
    availability_set_id: set?.attribute('resource_id') ?? null,
  };
}

/** The last card's last address counts, and the last public one. The private one stands in for none. */
function addressesOf(main: Handle, node: CloudNode): ExpressionMap {
  const cards = cardsOf(node);
  const isHidden = isExternal(node) || cards.some(isExternalTarget);
  const known = cards
    .flatMap((card) => ipConfigurationsOf(node, 'nic', card))
    .flatMap(({ publicAddress }) => publicAddress?.attribute('public_ip_address') ?? []);
  const own = cards.at(-1)?.attribute('ip') ?? main('private_ip_address');
  const address = isHidden ? main('public_ip_addresses', 0) : (known.at(-1) ?? null);
  const outer: Expression = address ? new Call('coalesce', [address, own]) : own;
  return {
    ip: earlyBoolean(node.properties.written('use_public_ip')) ? outer : own,
    public_ip: outer,
    public_ip_address: address,
    public_ip_addresses: isHidden ? main('public_ip_addresses') : known,
  };
}

function windowsVariant({ instance, config, properties }: CloudNode): Partial<AzureRegular> {
  const profile = config.nested('osProfile');
  const isUnnamed = !properties.has('name') && !profile.has('computerName');
  return {
    resource: 'azurerm_windows_virtual_machine',
    fields: windowsFields,
    defaults: {
      ...(!profile.has('windowsConfiguration') && { winrm_listener: [{ protocol: 'Http' }] }),
      ...(isUnnamed && { computer_name: generatedName(instance, longestWindowsName) }),
    },
    ignoreChanges: isUnnamed ? ['computer_name'] : [],
  };
}

function variantOf(node: CloudNode): Partial<AzureRegular> {
  // These repeat the request, and stop the machine before its deletion.
  node.inputsOf('configure', 'stop');
  node.properties.ignore('ip', 'agent_config', 'storage_endpoint');
  if (isExternal(node)) return {};
  const system = isWindows(node) ? windowsVariant(node) : {};
  const hasDiskType = systemDiskOf(node).has('managedDisk');
  const unsaid = hasDiskType ? [] : ['os_disk.storage_account_type'];
  return { ...system, ignoreChanges: [...(system.ignoreChanges ?? []), ...unsaid] };
}

function systemDiskOf({ config }: CloudNode) {
  return config.nested('storageProfile').nested('osDisk');
}

/** The provider's settings for a machine whose system disk the plugin would have left behind. */
function settingsOf(node: CloudNode): ExpressionMap {
  const isLeft = systemDiskOf(node).has('managedDisk') || !takesDisksAlong(diskAccountOf(node));
  const machines = { virtual_machine: { delete_os_disk_on_deletion: false } };
  return isLeft ? { features: { ...features, ...machines } } : {};
}

export const machine = regular({
  resource: 'azurerm_linux_virtual_machine',
  notes:
    'With os_family windows it is an `azurerm_windows_virtual_machine`. Its disks are managed ones, as Azure ' +
    'has retired those in storage accounts. The operations restart, resize and run_command are not supported.',
  fields: linuxFields,
  furtherFields: machineSpelling,
  tables: [
    { type: 'azurerm_windows_virtual_machine', fields: { ...windowsFields, ...spotFields } },
    {
      type: 'azurerm_linux_virtual_machine',
      fields: { ...spotFields, plan: { to: 'plan', fields: planFields } },
    },
  ],
  lookUp: (node, name) =>
    node.lookUp('azurerm_virtual_machine', { name, resource_group_name: groupOf(node) }),
  variant: variantOf,
  inputs: (node, inputs) => ({
    ...(!isWindows(node) && { disable_password_authentication: false }),
    ...inputsOf(node, inputs),
  }),
  companions: addListedDisks,
  links(node, id) {
    attachDisks(node, id);
    addStartScript(node, id, isWindows(node));
  },
  attributes: addressesOf,
  settings: (node) => (isExternal(node) ? {} : settingsOf(node)),
});
