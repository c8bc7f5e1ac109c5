import { expect, it } from 'vitest';
import { azureFamily } from '../../src/catalog/azure/mapping/family.js';
import { nodes } from '../support/cloud-nodes.js';
import { describeOnAzure, onAzure, password, readBy, valuesIn } from './azure.js';
import { everyNode, principalSecret, templateKey } from './every-type.js';

const body = nodes(...everyNode);

it('has a node of each Azure type that is mapped', () => {
  const missing = [...azureFamily.types]
    .filter(([name, type]) => !('reason' in type) && !name.startsWith('cloudify.azure.nodes.'))
    .filter(([name]) => !body.includes(`type: ${name}\n`));
  expect(missing.map(([name]) => name)).toEqual([]);
});

describeOnAzure('each mapped type', () => {
  it('passes validation and planning, with the values that the plugin would send', async () => {
    const { project } = await onAzure(body);
    const plan = await project.plan();
    const generated = (name: string): unknown => expect.stringMatching(`^${name}-\\w{6}$`);

    expect(valuesIn(plan)).toMatchObject({
      'virtual_network.listing': {
        address_space: ['10.10.0.0/16', '172.16.0.0/16'],
        dns_servers: ['10.10.0.4'],
      },
      'subnet.listing["listed"]': { name: 'listed', address_prefixes: ['10.10.1.0/24'] },
      'network_security_rule.mail': {
        name: generated('mail'),
        network_security_group_name: 'wall',
        resource_group_name: 'shop',
        protocol: '*',
        access: 'Deny',
        direction: 'Outbound',
      },
      'subnet_network_security_group_association.firewall["subnet"]': {},
      'subnet_route_table_association.table["subnet"]': {},
      'route.way': { route_table_name: 'ways', next_hop_type: 'VirtualAppliance' },
      'public_ip.address': { domain_name_label: 'shop' },
      'lb.balancer': { sku: 'Standard', frontend_ip_configuration: [{ name: generated('front') }] },
      'lb_probe.probe': { protocol: 'Http', interval_in_seconds: 5, number_of_probes: 16 },
      'lb_rule.http': {
        frontend_ip_configuration_name: generated('front'),
        protocol: 'Tcp',
        backend_port: 8080,
        idle_timeout_in_minutes: 5,
      },
      'lb_nat_rule.nat': { frontend_port: 2222, resource_group_name: 'shop' },
      'network_interface.member': {
        ip_configuration: [
          {
            name: 'first',
            primary: true,
            private_ip_address_allocation: 'Static',
            private_ip_address: '10.1.0.9',
          },
          { name: generated('second'), primary: false },
        ],
      },
      'network_interface_backend_address_pool_association.member["pool"]': {
        ip_configuration_name: 'first',
      },
      'network_interface_backend_address_pool_association.member["pool/1"]': {
        ip_configuration_name: generated('second'),
      },
      'storage_account.account': {
        account_tier: 'Premium',
        account_replication_type: 'LRS',
        allow_nested_items_to_be_public: false,
        network_rules: [
          { default_action: 'Deny', bypass: ['Logging', 'Metrics'], ip_rules: ['192.0.2.1'] },
        ],
      },
      'storage_share.share': { name: 'files', quota: 100 },
      'managed_disk.disk': {
        disk_size_gb: 8,
        storage_account_type: 'Premium_LRS',
        location: 'westeurope',
      },
      'availability_set.set': { managed: true, platform_fault_domain_count: 2 },
      'linux_virtual_machine.vm': { os_disk: [{ storage_account_type: 'Premium_LRS' }] },
      'managed_disk.vm["3"]': { disk_size_gb: 16 },
      'virtual_machine_data_disk_attachment.vm["3"]': { lun: 3 },
      'virtual_machine_data_disk_attachment.vm["disk"]': { lun: 0, caching: 'None' },
      'windows_virtual_machine.windows': {
        priority: 'Spot',
        eviction_policy: 'Deallocate',
        winrm_listener: [{ protocol: 'Http' }],
      },
      'virtual_machine_extension.windows["start"]': {
        settings: expect.stringContaining('ps_enable_winrm_http.ps1'),
      },
      'virtual_machine_extension.script': {
        type: 'CustomScript',
        settings: expect.stringContaining('"commandToExecute"'),
      },
      'kubernetes_cluster.cluster': {
        default_node_pool: [{ name: 'first', node_count: 2, zones: ['1'] }],
        network_profile: [
          { network_plugin: 'kubenet', load_balancer_profile: [{ managed_outbound_ip_count: 2 }] },
        ],
      },
      'kubernetes_cluster_node_pool.cluster["second"]': {
        auto_scaling_enabled: true,
        max_count: 3,
      },
      'service_plan.plan': { sku_name: 'S1', worker_count: 2, os_type: 'Windows' },
      'windows_web_app.site': { name: 'shop-site', site_config: [{ always_on: false }] },
      'app_service_source_control.site': { use_local_git: true },
      'resource_group.arm': { name: 'annex' },
      'resource_group_template_deployment.arm': { deployment_mode: 'Incremental' },
    });
    expect(readBy(plan, 'lb.balancer', 'frontend_ip_configuration')).toEqual([
      'public_ip.address.id',
    ]);
    expect(readBy(plan, 'lb_rule.http', 'probe_id')).toEqual(['lb_probe.probe.id']);
    expect(readBy(plan, 'lb_rule.http', 'backend_address_pool_ids')).toEqual([
      'lb_backend_address_pool.pool.id',
    ]);
    const shown = JSON.stringify(plan);
    for (const text of [password, principalSecret, templateKey]) expect(shown).not.toContain(text);
  });

  it("is the same under the older names of types, relationships and the plugin's tasks", async () => {
    const { project } = await onAzure(body);
    const plan = await project.plan();

    project.edit('blueprint.yaml', 'cloudify.nodes.azure.', 'cloudify.azure.nodes.');
    project.edit(
      'blueprint.yaml',
      'cloudify.relationships.azure.',
      'cloudify.azure.relationships.',
    );
    const tasks = 'pkg.cloudify_azure.resources.resourcegroup';
    project.edit(
      'blueprint.yaml',
      '  group:\n',
      `  group:
    interfaces:
      cloudify.interfaces.lifecycle: { create: ${tasks}.create, delete: ${tasks}.delete }\n`,
    );
    expect(valuesIn(await project.plan())).toEqual(valuesIn(plan));
  });
});
