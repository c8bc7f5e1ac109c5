import { expect, it } from 'vitest';
import { gcpFamily } from '../../src/catalog/gcp/mapping/family.js';
import { gcp } from '../../src/catalog/gcp/types.js';
import { describeOnGoogle, planned } from './google.js';
import { balancers, machines, networking, services } from './samples.js';

function mappedTypeOf(type: string | undefined): string | undefined {
  if (type === undefined || gcpFamily.types.has(type)) return type;
  return mappedTypeOf(gcp.nodeTypes?.[type]?.from);
}

it('has a sample of each mapped type', () => {
  const sampled = [balancers, networking, services, machines]
    .flat()
    .map((line) => mappedTypeOf(/type: (\S+)/.exec(line)?.[1]));
  const mapped = [...gcpFamily.types].flatMap(([name, it]) => ('reason' in it ? [] : [name]));
  expect(new Set(sampled)).toEqual(new Set(mapped));
});

describeOnGoogle('the provider plans', () => {
  it('each kind of load balancer', async () => {
    const values = await planned(...balancers);

    expect(values).toMatchObject({
      'google_compute_instance_group.group': {
        network: 'projects/shop/global/networks/default',
        named_port: [{ name: 'http', port: 8080 }],
      },
      'google_compute_http_health_check.http': { request_path: '/up', check_interval_sec: 9 },
      'google_compute_https_health_check.https': { port: 443 },
      'google_compute_health_check.tcp': { tcp_health_check: [{ port: 110 }] },
      'google_compute_health_check.ssl': { ssl_health_check: [{ port: 995 }] },
      'google_compute_backend_service.web': {
        protocol: 'HTTP',
        timeout_sec: 20,
        connection_draining_timeout_sec: 0,
        load_balancing_scheme: 'EXTERNAL',
        backend: [{ balancing_mode: 'UTILIZATION' }],
      },
      'google_compute_region_backend_service.inner': {
        protocol: 'TCP',
        region: 'us-west1',
        backend: [{ balancing_mode: 'CONNECTION' }],
      },
      'google_compute_url_map.map': { path_matcher: [{ path_rule: [{ paths: ['/a'] }] }] },
      'google_compute_ssl_certificate.cert': { name: 'cert' },
      'google_compute_target_http_proxy.plain': {
        description: 'Cloudify generated TargetHttpProxy',
      },
      'google_compute_target_https_proxy.secure': { quic_override: 'NONE' },
      'google_compute_target_tcp_proxy.raw': { proxy_header: 'NONE' },
      'google_compute_target_ssl_proxy.wrapped': { proxy_header: 'NONE' },
      'google_compute_global_address.ip': { name: 'front' },
      'google_compute_global_forwarding_rule.front': { port_range: '80' },
      'google_compute_forwarding_rule.side': { load_balancing_scheme: 'INTERNAL', ports: ['80'] },
    });
    expect(JSON.stringify(values)).not.toContain('typed-key');
  });

  it('routes, peerings, DNS and clusters', async () => {
    const values = await planned(...networking);

    const oauth_scopes = [
      expect.stringMatching(/logging.write$/),
      expect.stringMatching(/monitoring$/),
    ];
    expect(values).toMatchObject({
      'google_compute_network.auto': { auto_create_subnetworks: true, routing_mode: 'GLOBAL' },
      'google_compute_firewall.open': { source_ranges: ['0.0.0.0/0'] },
      'google_compute_route.out': { next_hop_gateway: 'default-internet-gateway', priority: 1000 },
      'google_compute_route.hop': { next_hop_ip: '10.0.0.2', next_hop_gateway: null, priority: 5 },
      'google_compute_network_peering.peer': {
        name: 'a-b',
        peer_network: 'projects/shop/global/networks/b',
      },
      'google_dns_managed_zone.zone': { name: 'zone', description: 'Cloudify generated DNS Zone' },
      'google_dns_record_set.www': { name: 'www.shop.test.', rrdatas: ['192.0.2.1', '192.0.2.9'] },
      'google_dns_record_set.mail': { name: 'in.shop.test.', type: 'MX', ttl: 86400 },
      'google_container_cluster.gke': {
        location: 'us-east1-b',
        initial_node_count: 1,
        deletion_protection: false,
        remove_default_node_pool: null,
        enable_legacy_abac: true,
        node_config: [{ oauth_scopes }],
      },
      'google_container_node_pool.big': {
        cluster: 'gke',
        initial_node_count: 2,
        autoscaling: [{ min_node_count: 2, max_node_count: 3 }],
        node_config: [{ machine_type: 'e2-small', oauth_scopes }],
      },
      'google_container_node_pool.fixed': { autoscaling: [] },
    });
  });

  it('projects, roles, messaging, logging and monitoring', async () => {
    const values = await planned(...services);

    const grant = expect.stringContaining('user:a@shop.test');
    expect(values).toMatchObject({
      'google_project.project': {
        project_id: 'shop-annex',
        folder_id: '12',
        deletion_policy: 'DELETE',
      },
      // The provider plans ALPHA as no stage, as the API gives it.
      'google_project_iam_custom_role.role': { role_id: 'reader', title: 'reader', stage: null },
      'google_pubsub_topic.orders': { name: 'orders' },
      'google_pubsub_subscription.worker': {
        name: 'worker',
        ack_deadline_seconds: 30,
        push_config: [{ push_endpoint: 'https://shop.test' }],
      },
      'google_pubsub_topic_iam_policy.readers': { topic: 'orders', policy_data: grant },
      'google_pubsub_subscription_iam_policy.pullers': { policy_data: grant },
      'google_logging_project_sink.Projects_sink': { name: 'all', unique_writer_identity: false },
      'google_logging_folder_sink.Folders_sink': { folder: '12' },
      'google_logging_organization_sink.Organizations_sink': { org_id: '34' },
      'google_logging_billing_account_sink.BillingAccounts_sink': { billing_account: 'A-B' },
      'google_logging_project_exclusion.Projects_noise': { project: 'shop', name: 'noise' },
      'google_logging_folder_exclusion.Folders_noise': { folder: '12' },
      'google_logging_organization_exclusion.Organizations_noise': { org_id: '34' },
      'google_logging_billing_account_exclusion.BillingAccounts_noise': { billing_account: 'A-B' },
      'google_logging_metric.errors': { name: 'errors', filter: 'severity>=ERROR' },
      'google_monitoring_group.fleet': { display_name: 'Fleet', filter: 'x' },
      'google_monitoring_uptime_check_config.up': { period: '60s', http_check: [{ path: '/up' }] },
    });
  });

  it('machines, and what goes with them', async () => {
    const values = await planned(...machines);

    expect(values).toMatchObject({
      'google_compute_subnetwork.subnet': { region: 'us-east1' },
      'google_compute_firewall.group["0"]': { source_ranges: ['0.0.0.0/0'] },
      'google_compute_address.inner': { region: 'us-west1', address_type: 'INTERNAL' },
      'google_compute_disk.disk': { size: 10, type: 'pd-standard' },
      'google_compute_instance.vm': {
        can_ip_forward: true,
        network_interface: [{ access_config: [{}] }],
        service_account: [{ scopes: ['https://www.googleapis.com/auth/cloud-platform'] }],
      },
      'google_compute_route.through': { next_hop_gateway: null },
    });
    expect(Object.keys(values).filter((it) => /\.(copy|ip)$/.test(it))).toEqual([]);
  });
});
