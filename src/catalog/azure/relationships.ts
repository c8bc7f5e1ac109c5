import type { Declarations } from '../../model/library.js';
import { connectedTo, containedIn } from '../declare/names.js';
import { onSource, onTarget } from '../declare/operations.js';
import { derived, spelledTwice } from '../declare/spellings.js';
import { resourceTasks } from './resource.js';

const prefix = 'cloudify.relationships.azure.';

const subnet = resourceTasks('network.subnet');
const balancer = resourceTasks('network.loadbalancer');
const card = resourceTasks('network.networkinterfacecard');
const machine = resourceTasks('compute.virtualmachine.virtualmachine');
const cluster = resourceTasks('compute.managed_cluster');

const attach = (noun: string): string => `establish=attach_${noun} unlink=detach_${noun}`;

export const relationships: Declarations['relationships'] = {
  ...spelledTwice('cloudify.azure.relationships.', prefix, {
    ...derived(
      containedIn,
      'contained_in_resource_group contained_in_storage_account contained_in_virtual_network',
      'contained_in_network_security_group contained_in_route_table contained_in_load_balancer',
      'vmx_contained_in_vm',
    ),
    ...derived(
      connectedTo,
      'connected_to_storage_account connected_to_availability_set connected_to_nic',
      'connected_to_ip_configuration connected_to_lb_be_pool connected_to_lb_probe',
      'ip_configuration_connected_to_subnet ip_configuration_connected_to_public_ip',
      'nic_connected_to_network_security_group',
    ),
    network_security_group_attached_to_subnet: onSource(subnet(attach('network_security_group'))),
    route_table_attached_to_subnet: onSource(subnet(attach('route_table'))),
    nic_connected_to_ip_configuration: onSource(card('preconfigure=attach_ip_configuration')),
    lb_connected_to_ip_configuration: onSource(balancer('postconfigure=attach_ip_configuration')),
    nic_connected_to_lb_be_pool: onSource(
      balancer('establish=attach_nic_to_backend_pool unlink=detach_nic_from_backend_pool'),
    ),
    connected_to_data_disk: onSource(machine(attach('disk'))),
    vm_connected_to_datadisk: onSource({
      ...machine('establish=attach_data_disk', { lun: ['any', 0] }),
      ...machine('unlink=detach_data_disk'),
    }),
  }),
  [`${prefix}aks.connected_to_aks_cluster`]: onTarget(
    cluster('establish=refresh_kubeconfig unlink=refresh_kubeconfig'),
  ),
};
