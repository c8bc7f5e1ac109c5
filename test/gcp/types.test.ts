import { expect, it } from 'vitest';
import { describeOnGoogle, node, planned } from './google.js';

const link = (name: string): string => `{ get_attribute: [${name}, selfLink] }`;
const pem = (text: string): string => `{ type: text, data: ${text} }`;

describeOnGoogle('the provider plans', () => {
  it('each kind of load balancer', async () => {
    const certified = `ssl_certificate: ${link('cert')}`;
    const paths = `pathMatchers: [{ name: m, defaultService: ${link('web')}, pathRules: [{ paths: [/a], service: ${link('web')} }] }]`;
    const values = await planned(
      node('group', 'InstanceGroup', 'named_ports: [{ name: http, port: 8080 }]'),
      node(
        'http',
        'HealthCheck',
        'additional_settings: { request_path: /up, checkIntervalSec: 9 }',
      ),
      node('https', 'HealthCheck', 'health_check_type: https'),
      node('tcp', 'HealthCheck', 'health_check_type: tcp, port: 110'),
      node('ssl', 'HealthCheck', 'health_check_type: ssl, port: 995'),
      node(
        'web',
        'BackendService',
        `health_check: ${link('http')}, additional_settings: { timeout_sec: 20 }`,
        'uses_as_backend group',
      ),
      node(
        'inner',
        'RegionBackendService',
        `health_check: ${link('tcp')}, protocol: tcp, region: us-west1, additional_settings: { loadBalancingScheme: INTERNAL }`,
        'uses_as_region_backend group',
      ),
      node(
        'map',
        'UrlMap',
        `default_service: ${link('web')}, additional_settings: { hostRules: [{ hosts: [a.test], pathMatcher: m }], ${paths} }`,
      ),
      node(
        'cert',
        'SslCertificate',
        `name: cert, private_key: ${pem('typed-key')}, certificate: ${pem('text')}`,
      ),
      node('plain', 'TargetProxy', `url_map: ${link('map')}`),
      node(
        'secure',
        'TargetProxy',
        `target_proxy_type: https, url_map: ${link('map')}, ${certified}`,
      ),
      node('raw', 'TargetProxy', `target_proxy_type: tcp, service: ${link('web')}`),
      node(
        'wrapped',
        'TargetProxy',
        `target_proxy_type: ssl, service: ${link('web')}, ${certified}`,
      ),
      node('ip', 'StaticIP', 'name: front'),
      node(
        'front',
        'GlobalForwardingRule',
        'ip_address: { get_attribute: [ip, address] }',
        'forwarding_rule_connected_to_target_proxy plain',
      ),
      node(
        'side',
        'ForwardingRule',
        `scheme: internal, ports: [80], region: us-west1, backend_service: ${link('inner')}`,
      ),
    );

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
    const scaling = (enabled: boolean): string =>
      `autoscaling: { enabled: ${enabled}, minNodeCount: 2, maxNodeCount: 3 }`;
    const values = await planned(
      node(
        'auto',
        'Network',
        'name: auto, additional_settings: { routingConfig: { routingMode: GLOBAL } }',
      ),
      node('open', 'FirewallRule', 'allowed: { tcp: [80] }, sources: []'),
      node('out', 'Route', 'dest_range: 0.0.0.0/0, tags: [web]', 'auto'),
      node('hop', 'Route', 'dest_range: 10.9.0.0/16, next_hop: 10.0.0.2, priority: 5'),
      node('peer', 'VPCNetworkPeering', 'name: a_b, network: a, peerNetwork: b'),
      node('ip', 'GlobalAddress', 'additional_settings: { address: 192.0.2.9 }'),
      node('zone', 'DNSZone', 'dns_name: shop.test.'),
      node(
        'www',
        'DNSRecord',
        'resources: [192.0.2.1]',
        'dns_record_contained_in_zone zone',
        'dns_record_connected_to_ip ip',
      ),
      node(
        'mail',
        'DNSMXRecord',
        'name: in, resources: [10 mx.shop.test.]',
        'dns_record_contained_in_zone zone',
      ),
      node(
        'gke',
        'KubernetesCluster',
        'name: gke, additional_settings: { legacyAbac: { enabled: true }, addonsConfig: { httpLoadBalancing: { disabled: true } } }',
      ),
      node(
        'big',
        'KubernetesNodePool',
        `cluster_id: gke, additional_settings: { config: { machineType: e2-small }, initialNodeCount: 2, ${scaling(true)} }`,
        'gke',
      ),
      node(
        'fixed',
        'KubernetesNodePool',
        `cluster_id: gke, additional_settings: { ${scaling(false)} }`,
        'gke',
      ),
    );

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
    const policy = 'policy: { bindings: [{ role: roles/viewer, members: ["user:a@shop.test"] }] }';
    const sink = 'log_sink: { name: all, destination: storage.googleapis.com/logs }';
    const exclusion = 'log_exclusion: { name: noise, filter: severity<INFO }';
    const owners = {
      Projects: 'projects/shop',
      Folders: 'folders/12',
      Organizations: 'organizations/34',
      BillingAccounts: 'billingAccounts/A-B',
    };
    const check =
      'displayName: up, timeout: 10s, httpCheck: { path: /up }, monitoredResource: { type: uptime_url, labels: { host: shop.test } }';
    const values = await planned(
      node(
        'project',
        'project',
        'name: Annex, project_id: shop-annex, parent: { type: folder, id: "12" }',
      ),
      node('role', 'IAM.Role', 'name: reader, permissions: [storage.objects.get]'),
      node('orders', 'Topic', 'name: orders'),
      node(
        'worker',
        'Subscription',
        'topic: orders, ack_deadline_seconds: 30, push_config: { push_endpoint: "https://shop.test" }',
        'subscription_connected_to_topic orders',
      ),
      node('readers', 'TopicPolicy', `topic: orders, ${policy}`),
      node('pullers', 'SubscriptionPolicy', `subscription: worker, ${policy}`),
      ...Object.entries(owners).flatMap(([owner, parent]) => [
        node(`${owner}_sink`, `Logging.${owner}.sinks`, `parent: ${parent}, ${sink}`),
        node(`${owner}_noise`, `Logging.${owner}.exclusions`, `parent: ${parent}, ${exclusion}`),
      ]),
      node(
        'errors',
        'Logging.Projects.metrics',
        'parent: projects/shop, log_metric: { name: errors, filter: severity>=ERROR }',
      ),
      node('fleet', 'StackDriverGroup', 'project_id: shop, display_name: Fleet, filter_name: x'),
      node(
        'up',
        'StackDriverUpTimeCheckConfig',
        `project_id: shop, uptime_check_config: { ${check} }`,
      ),
    );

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
});
