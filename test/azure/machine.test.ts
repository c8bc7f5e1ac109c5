import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import {
  describeOnAzure,
  existingGroup,
  group,
  grouped,
  ipConfiguration,
  machine,
  network,
  newPublicKey,
  onAzure,
  password,
  readBy,
  valuesIn,
} from './azure.js';
import { idOf } from './stand-in.js';

const key = newPublicKey();
const ssh = `name: ssh, properties: { protocol: tcp, access: Allow, direction: Inbound, priority: 100,
      sourceAddressPrefix: 192.0.2.0/24, sourcePortRange: '*', destinationAddressPrefix: '*', destinationPortRange: 22 }`;
const login = `customData: 'echo hello', linuxConfiguration: { ssh: { publicKeys: [{ path: /home/keeper/.ssh/authorized_keys, keyData: ${key} }] } }`;

const server = nodes(
  group,
  network,
  grouped(
    'firewall',
    'network.NetworkSecurityGroup',
    `name: wall, resource_config: { securityRules: [{ ${ssh} }] }`,
  ),
  grouped(
    'address',
    'network.PublicIPAddress',
    'name: front, resource_config: { publicIPAllocationMethod: Dynamic }',
  ),
  ipConfiguration('outside', 'ip_configuration_connected_to_public_ip address'),
  grouped(
    'card',
    'network.NetworkInterfaceCard',
    '',
    'nic_connected_to_ip_configuration outside',
    'nic_connected_to_network_security_group firewall',
  ),
  grouped(
    'vm',
    'compute.VirtualMachine',
    `name: web, tags: { Team: shop }, use_public_ip: true, ${machine(login)}`,
    'connected_to_nic card',
  ),
  'outputs: { ip: { value: { get_attribute: [vm, ip] } } }',
);

describeOnAzure('a virtual machine', () => {
  it('is planned with its network, firewall rule and public address', async () => {
    const { project } = await onAzure(server);
    const plan = await project.plan();

    const inGroup = { resource_group_name: 'shop', location: 'westeurope' };
    const expected = {
      'resource_group.group': { name: 'shop', location: 'westeurope' },
      'virtual_network.network': { ...inGroup, name: 'main', address_space: ['10.1.0.0/16'] },
      'subnet.subnet': { virtual_network_name: 'main', address_prefixes: ['10.1.0.0/24'] },
      'network_security_group.firewall': { ...inGroup, name: 'wall' },
      'network_security_rule.firewall["ssh"]': {
        name: 'ssh',
        protocol: 'Tcp',
        access: 'Allow',
        source_address_prefix: '192.0.2.0/24',
        destination_port_range: '22',
      },
      'public_ip.address': { ...inGroup, sku: 'Standard', allocation_method: 'Static' },
      'network_interface.card': {
        name: expect.stringMatching(/^card-\w{6}$/),
        ip_configuration: [{ primary: true, private_ip_address_allocation: 'Dynamic' }],
      },
      'network_interface_security_group_association.card': {},
      'linux_virtual_machine.vm': {
        ...inGroup,
        name: 'web',
        size: 'Standard_B1s',
        tags: { Team: 'shop' },
        admin_ssh_key: [{ username: 'keeper', public_key: key }],
        disable_password_authentication: false,
        source_image_reference: [{ publisher: 'Debian', offer: 'debian-12', sku: '12' }],
        os_disk: [{ caching: 'ReadWrite', storage_account_type: 'Standard_LRS' }],
      },
    };
    expect(valuesIn(plan)).toMatchObject(expected);
    expect(Object.keys(valuesIn(plan)).toSorted()).toEqual(Object.keys(expected).toSorted());
    expect(readBy(plan, 'network_interface.card', 'ip_configuration').toSorted()).toEqual([
      'public_ip.address.id',
      'subnet.subnet.id',
    ]);
    expect(readBy(plan, 'linux_virtual_machine.vm', 'network_interface_ids')).toEqual([
      'network_interface.card.id',
    ]);
    expect(JSON.stringify(plan)).not.toContain(password);
  });

  it('is applied, planned again without a change, and destroyed', async () => {
    const { project, standIn } = await onAzure(server);
    await project.apply();
    const address = idOf('Network/publicIPAddresses/front');
    standIn.add(address, { ipAddress: '192.0.2.7' });

    expect(standIn.get(idOf('Compute/virtualMachines/web'))).toMatchObject({
      properties: { osProfile: { computerName: 'web', customData: btoa('echo hello') } },
    });
    expect(await project.apply()).toContain('192.0.2.7');
    expect(await project.actions()).toEqual({});
    expect(project.storedText()).not.toContain(password);

    await project.must('destroy', '--yes');
    expect(standIn.ids).toEqual([]);
  });

  it('reinstalls the scripts that it contains when it is replaced, though it is several resources', async () => {
    const disk = 'name: data, resource_config: { size: 4, force_delete: true }';
    const { project, standIn } = await onAzure(
      nodes(
        existingGroup,
        grouped('card', 'network.NetworkInterfaceCard', 'name: old, use_external_resource: true'),
        grouped('disk', 'storage.DataDisk', disk),
        grouped(
          'vm',
          'compute.VirtualMachine',
          machine('customData: one'),
          'connected_to_nic card',
          'vm_connected_to_datadisk disk',
        ),
        `  app:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: install.sh, executor: central_deployment_agent }
    relationships: [{ type: cloudify.relationships.contained_in, target: vm }]`,
      ),
    );
    project.write('install.sh', '#!/bin/sh\n');
    standIn.put(idOf());
    standIn.put(idOf('Network/networkInterfaces/old'));
    await project.apply();

    project.edit('blueprint.yaml', 'customData: one', 'customData: two');
    expect(await project.actions()).toEqual({
      'azurerm_linux_virtual_machine.vm': 'delete,create',
      'azurerm_virtual_machine_data_disk_attachment.vm["disk"]': 'delete,create',
      'topoplan_operation.app': 'delete,create',
    });
  });

  it('has a warning where nothing opens its public address', async () => {
    const unguarded = server.replace(/, \{[^{]*nic_connected_to_network_security_group.*?\}/, '');
    const { project } = await onAzure(unguarded);
    expect((await project.run('plan')).stderr).toContain(
      'a Standard public address admits nothing',
    );
  });
});
