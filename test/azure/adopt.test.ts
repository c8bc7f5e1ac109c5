import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import { exported, reply } from '../support/cloudify-export.js';
import {
  describeOnAzure,
  group,
  grouped,
  ipConfiguration,
  machine,
  network,
  node,
  onAzure,
} from './azure.js';
import { idOf, type Body } from './stand-in.js';

const ids = {
  group: idOf(),
  network: idOf('Network/virtualNetworks/main'),
  subnet: idOf('Network/virtualNetworks/main/subnets/inner'),
  firewall: idOf('Network/networkSecurityGroups/5f0c'),
  address: idOf('Network/publicIPAddresses/9b1e'),
  balancer: idOf('Network/loadBalancers/2d7a'),
  pool: idOf('Network/loadBalancers/2d7a/backendAddressPools/c44d'),
  card: idOf('Network/networkInterfaces/77aa'),
  vm: idOf('Compute/virtualMachines/e3b0'),
};
const disk = idOf('Compute/disks/converted');
const rule = {
  protocol: 'Tcp',
  access: 'Allow',
  direction: 'Inbound',
  priority: 100,
  sourceAddressPrefix: '192.0.2.0/24',
  sourcePortRange: '*',
  destinationAddressPrefix: '*',
  destinationPortRange: '22',
};

const blueprint = nodes(
  group,
  network,
  grouped(
    'firewall',
    'network.NetworkSecurityGroup',
    `resource_config: { securityRules: [{ name: ssh, properties: ${JSON.stringify(rule)} }] }`,
    'network_security_group_attached_to_subnet subnet',
  ),
  grouped(
    'address',
    'network.PublicIPAddress',
    'resource_config: { publicIPAllocationMethod: Dynamic }',
  ),
  ipConfiguration('front', 'ip_configuration_connected_to_public_ip address'),
  grouped('balancer', 'network.LoadBalancer', '', 'lb_connected_to_ip_configuration front'),
  node(
    'pool',
    'network.LoadBalancer.BackendAddressPool',
    '',
    'contained_in_load_balancer balancer',
  ),
  ipConfiguration('inside'),
  grouped(
    'card',
    'network.NetworkInterfaceCard',
    '',
    'nic_connected_to_ip_configuration inside',
    'nic_connected_to_network_security_group firewall',
    'nic_connected_to_lb_be_pool pool',
  ),
  grouped('disk', 'storage.DataDisk', 'resource_config: { size: 4, force_delete: true }'),
  grouped(
    'vm',
    'compute.VirtualMachine',
    machine('customData: hello'),
    'connected_to_nic card',
    'vm_connected_to_datadisk disk',
  ),
);

const basic = { sku: { name: 'Basic', tier: 'Regional' } };
const inCard = {
  primary: true,
  privateIPAllocationMethod: 'Dynamic',
  privateIPAddressVersion: 'IPv4',
  subnet: { id: ids.subnet },
  loadBalancerBackendAddressPools: [{ id: ids.pool }],
};

/** What the plugin would have left, under the names that it makes up. */
const left: readonly (readonly [id: string, properties?: Body, rest?: Body])[] = [
  [ids.group],
  [
    ids.network,
    { addressSpace: { addressPrefixes: ['10.1.0.0/16'] }, privateEndpointVNetPolicies: 'Disabled' },
  ],
  [
    ids.subnet,
    {
      addressPrefix: '10.1.0.0/24',
      networkSecurityGroup: { id: ids.firewall },
      privateEndpointNetworkPolicies: 'Disabled',
      privateLinkServiceNetworkPolicies: 'Enabled',
    },
  ],
  [ids.firewall],
  [`${ids.firewall}/securityRules/ssh`, rule],
  [
    ids.address,
    {
      publicIPAllocationMethod: 'Dynamic',
      publicIPAddressVersion: 'IPv4',
      idleTimeoutInMinutes: 4,
    },
    basic,
  ],
  [
    ids.balancer,
    {
      frontendIPConfigurations: [
        { name: 'balancer_c1', properties: { publicIPAddress: { id: ids.address } } },
      ],
    },
    basic,
  ],
  [ids.pool],
  [
    ids.card,
    {
      networkSecurityGroup: { id: ids.firewall },
      ipConfigurations: [{ name: '81f2', properties: inCard }],
    },
  ],
  [
    disk,
    {
      diskSizeGB: 4,
      networkAccessPolicy: 'AllowAll',
      publicNetworkAccess: 'Enabled',
      creationData: { createOption: 'Import', sourceUri: 'https://old.test/a.vhd' },
    },
    { sku: { name: 'Standard_LRS' } },
  ],
  [
    ids.vm,
    {
      hardwareProfile: { vmSize: 'Standard_B1s' },
      networkProfile: { networkInterfaces: [{ id: ids.card }] },
      osProfile: {
        computerName: 'e3b0',
        adminUsername: 'keeper',
        allowExtensionOperations: true,
        linuxConfiguration: {
          disablePasswordAuthentication: false,
          provisionVMAgent: true,
          patchSettings: { patchMode: 'ImageDefault', assessmentMode: 'ImageDefault' },
        },
      },
      storageProfile: {
        imageReference: { publisher: 'Debian', offer: 'debian-12', sku: '12', version: 'latest' },
        osDisk: {
          name: 'e3b0',
          osType: 'Linux',
          createOption: 'FromImage',
          caching: 'ReadWrite',
          managedDisk: { storageAccountType: 'Premium_LRS' },
        },
        dataDisks: [
          {
            name: 'converted',
            lun: 0,
            caching: 'None',
            createOption: 'Attach',
            managedDisk: { id: disk },
          },
        ],
      },
    },
  ],
];

describeOnAzure('an adoption', () => {
  it('finds each resource, and plans no change for generated names or older SKUs', async () => {
    const { project, standIn } = await onAzure(blueprint);
    for (const [id, properties, rest] of left) standIn.put(id, properties, rest);
    const instances = [
      ...Object.entries(ids).map(([name, id]) => exported(`${name}_c1`, { resource_id: id })),
      ...['front', 'inside', 'disk'].map((name) => exported(`${name}_c1`)),
    ];
    project.write('export.json', reply(instances));

    await project.must('adopt', 'export.json', '--id', `azurerm_managed_disk.disk=${disk}`);

    expect(await project.addresses()).toHaveLength(15);
    expect(await project.actions()).toEqual({});
    expect(standIn.calls.filter((it) => !it.startsWith('GET'))).toEqual([]);
  });
});
