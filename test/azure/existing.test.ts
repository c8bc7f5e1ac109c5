import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import {
  card,
  describeOnAzure,
  existingGroup,
  grouped,
  machine,
  node,
  onAzure,
  valuesIn,
} from './azure.js';
import { idOf } from './stand-in.js';

const external = (name: string): string => `name: ${name}, use_external_resource: true`;
const network = idOf('Network/virtualNetworks/main');

describeOnAzure('a resource that exists', () => {
  it('is looked up, gives its id to what is planned, and is never written', async () => {
    const { project, standIn } = await onAzure(
      nodes(
        existingGroup,
        node(
          'subnet',
          'network.Subnet',
          `${external('inner')}, virtual_network_name: main, resource_group_name: shop`,
        ),
        card,
        grouped('wall', 'network.NetworkSecurityGroup', external('wall')),
        grouped(
          'old',
          'network.NetworkInterfaceCard',
          external('old'),
          'nic_connected_to_network_security_group wall',
        ),
        grouped(
          'address',
          'network.PublicIPAddress',
          `${external('front')}, resource_config: { publicIPAllocationMethod: Static }`,
        ),
        grouped('balancer', 'network.LoadBalancer', external('spread')),
        node(
          'probe',
          'network.LoadBalancer.Probe',
          `${external('alive')}, resource_config: { port: 80 }`,
          'contained_in_load_balancer balancer',
        ),
        grouped('set', 'compute.AvailabilitySet', `${external('apart')}, resource_config: {}`),
        grouped(
          'vm',
          'compute.VirtualMachine',
          machine(),
          'connected_to_nic old',
          'connected_to_availability_set set',
        ),
        `outputs:
  address: { value: { get_attribute: [address, public_ip_address] } }
  private: { value: { get_attribute: [old, ip] } }
  probe: { value: { get_attribute: [probe, resource_id] } }`,
      ),
    );
    standIn.put(idOf());
    standIn.put(`${network}/subnets/inner`, {
      addressPrefix: '10.1.0.0/24',
      privateEndpointNetworkPolicies: 'Disabled',
      privateLinkServiceNetworkPolicies: 'Enabled',
    });
    standIn.put(idOf('Network/networkSecurityGroups/wall'));
    standIn.put(idOf('Network/networkInterfaces/old'), {
      ipConfigurations: [{ name: 'a', properties: { privateIPAddress: '10.1.0.4' } }],
    });
    standIn.put(idOf('Network/publicIPAddresses/front'), { ipAddress: '192.0.2.7' });
    standIn.put(idOf('Network/loadBalancers/spread'));
    standIn.put(idOf('Compute/availabilitySets/apart'));

    const plan = await project.plan();
    const { stderr } = await project.run('plan');

    expect(stderr).toContain('This relationship has no effect');
    expect(valuesIn(plan)).toEqual({
      'network_interface.card': expect.objectContaining({
        resource_group_name: 'shop',
        ip_configuration: [expect.objectContaining({ subnet_id: `${network}/subnets/inner` })],
      }),
      'linux_virtual_machine.vm': expect.objectContaining({
        network_interface_ids: [idOf('Network/networkInterfaces/old')],
        availability_set_id: idOf('Compute/availabilitySets/apart'),
      }),
    });
    expect(plan.planned_values.outputs).toMatchObject({
      address: { value: '192.0.2.7' },
      private: { value: '10.1.0.4' },
      probe: { value: idOf('Network/loadBalancers/spread/probes/alive') },
    });
    expect(standIn.calls.filter((it) => !it.startsWith('GET'))).toEqual([]);
  });
});
