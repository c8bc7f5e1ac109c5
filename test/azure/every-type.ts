import {
  card,
  group,
  grouped,
  ipConfiguration,
  machine,
  network,
  newPublicKey,
  node,
} from './azure.js';

const config = (text: string): string => `resource_config: { ${text} }`;
const rule = `protocol: '*', access: deny, direction: outbound, priority: 200, sourceAddressPrefix: '*',
      sourcePortRange: '*', destinationAddressPrefix: Internet, destinationPortRange: 25`;
const part = (name: string, type: string, text: string, ...links: string[]): string =>
  node(
    name,
    `network.LoadBalancer.${type}`,
    text && config(text),
    'contained_in_load_balancer balancer',
    ...links,
  );

const template = {
  parameters: {
    size: { type: 'int', defaultValue: 2 },
    key: { type: 'securestring' },
    label: { type: 'string' },
  },
  resources: [],
  outputs: { label: { type: 'string', value: "[parameters('label')]" } },
};

export const templateKey = 'typed-template-key';
export const principalSecret = 'typed-principal-secret';

const cluster = `dns_prefix: shop, location: westeurope, kubernetes_version: '1.33',
      agent_pool_profiles: [
        { name: first, count: 2, vmSize: Standard_D2s_v3, osType: Linux, mode: System, availabilityZones: ['1'] },
        { name: second, vm_size: Standard_D4s_v3, enable_auto_scaling: true, min_count: 1, max_count: 3 } ],
      linux_profile: { adminUsername: keeper, ssh: { publicKeys: [{ keyData: ${newPublicKey()} }] } },
      network_profile: { loadBalancerSku: Standard, loadBalancerProfile: { managedOutboundIPs: { count: 2 } } },
      service_principal_profile: { clientId: someone, secret: ${principalSecret} }`;

/** The types that are blocks and parts of a network. */
export const networkNodes = [
  network,
  grouped(
    'listing',
    'network.VirtualNetwork',
    config(
      'subnets: [{ name: listed, properties: { addressPrefix: 10.10.1.0/24 } }], dhcpOptions: { dnsServers: [10.10.0.4] }',
    ),
  ),
  grouped(
    'firewall',
    'network.NetworkSecurityGroup',
    'name: wall',
    'network_security_group_attached_to_subnet subnet',
  ),
  node(
    'mail',
    'network.NetworkSecurityRule',
    config(rule),
    'contained_in_network_security_group firewall',
  ),
  grouped('table', 'network.RouteTable', 'name: ways', 'route_table_attached_to_subnet subnet'),
  node(
    'way',
    'network.Route',
    config('addressPrefix: 0.0.0.0/0, nextHopType: virtualAppliance, nextHopIpAddress: 10.1.0.4'),
    'contained_in_route_table table',
  ),
  grouped(
    'address',
    'network.PublicIPAddress',
    config('publicIPAllocationMethod: Static, domainNameLabel: shop'),
  ),
  ipConfiguration('front', 'ip_configuration_connected_to_public_ip address'),
  grouped(
    'balancer',
    'network.LoadBalancer',
    'name: spread',
    'lb_connected_to_ip_configuration front',
  ),
  part('pool', 'BackendAddressPool', ''),
  part('probe', 'Probe', 'protocol: http, port: 80, requestPath: /'),
  part(
    'http',
    'Rule',
    'frontendPort: 80, backendPort: 8080',
    'connected_to_ip_configuration front',
    'connected_to_lb_be_pool pool',
    'connected_to_lb_probe probe',
  ),
  part(
    'nat',
    'IncomingNATRule',
    'frontendPort: 2222, backendPort: 22',
    'connected_to_ip_configuration front',
  ),
  node(
    'first',
    'network.IPConfiguration',
    `name: first, ${config('privateIPAllocationMethod: static, privateIPAddress: 10.1.0.9')}`,
    'ip_configuration_connected_to_subnet subnet',
  ),
  ipConfiguration('second'),
  grouped(
    'member',
    'network.NetworkInterfaceCard',
    'primary: true',
    'nic_connected_to_ip_configuration first',
    'nic_connected_to_ip_configuration second',
    'nic_connected_to_lb_be_pool pool',
  ),
];

/** A node of each type that is mapped. */
export const everyNode = [
  group,
  ...networkNodes,
  card,
  grouped(
    'account',
    'storage.StorageAccount',
    config(
      "accountType: Premium_LRS, networkAcls: { defaultAction: deny, bypass: 'Logging, Metrics', ipRules: [{ value: 192.0.2.1 }] }",
    ),
  ),
  node(
    'share',
    'storage.FileShare',
    `name: files, ${config('quota: 100')}`,
    'contained_in_storage_account account',
  ),
  node('disk', 'storage.DataDisk', config('size: 8'), 'contained_in_storage_account account'),
  grouped('set', 'compute.AvailabilitySet', 'resource_config: {}'),
  grouped(
    'vm',
    'compute.VirtualMachine',
    machine('', 'dataDisks: [{ lun: 3, diskSizeGB: 16 }]'),
    'connected_to_nic card',
    'connected_to_nic member',
    'connected_to_storage_account account',
    'connected_to_availability_set set',
    'vm_connected_to_datadisk disk',
  ),
  grouped(
    'windows',
    'compute.WindowsVirtualMachine',
    machine('', '', 'spot_instance: { is_spot_instance: true }'),
    'connected_to_nic card',
  ),
  node(
    'script',
    'compute.VirtualMachineExtension',
    config(
      "publisher: Microsoft.Azure.Extensions, ext_type: CustomScript, typeHandlerVersion: '2.1', settings: { commandToExecute: date }",
    ),
    'vmx_contained_in_vm vm',
  ),
  node(
    'cluster',
    'compute.ManagedCluster',
    `name: aks, resource_group: shop, ${config(cluster)}`,
    'contained_in_resource_group group',
  ),
  node(
    'plan',
    'Plan',
    'name: hosting, resource_group: shop, plan_details: { location: westeurope, sku: { name: S1, tier: Standard, capacity: 2 } }',
  ),
  `  site:
    type: cloudify.nodes.azure.WebApp
    properties: { name: shop-site, resource_group: shop }
    interfaces:
      cloudify.interfaces.lifecycle:
        create:
          inputs:
            app_config:
              location: westeurope
              server_farm_id: { get_attribute: [plan, resource_id] }
              site_config: { python_version: '3.4', scm_type: LocalGit }
    relationships: [{ type: cloudify.relationships.depends_on, target: plan }]
`,
  node(
    'arm',
    'cloudify.azure.Deployment',
    `name: annex, location: westeurope, template: ${JSON.stringify(template)}, params: { label: a, key: ${templateKey} }`,
  ),
];
