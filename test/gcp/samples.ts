import { node } from './google.js';

const link = (name: string): string => `{ get_attribute: [${name}, selfLink] }`;
const pem = (text: string): string => `{ type: text, data: ${text} }`;

const certified = `ssl_certificate: ${link('cert')}`;
const paths = `pathMatchers: [{ name: m, defaultService: ${link('web')}, pathRules: [{ paths: [/a], service: ${link('web')} }] }]`;
export const balancers = [
  node('group', 'InstanceGroup', 'named_ports: [{ name: http, port: 8080 }]'),
  node('http', 'HealthCheck', 'additional_settings: { request_path: /up, checkIntervalSec: 9 }'),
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
  node('secure', 'TargetProxy', `target_proxy_type: https, url_map: ${link('map')}, ${certified}`),
  node('raw', 'TargetProxy', `target_proxy_type: tcp, service: ${link('web')}`),
  node('wrapped', 'TargetProxy', `target_proxy_type: ssl, service: ${link('web')}, ${certified}`),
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
];

const scaling = (enabled: boolean): string =>
  `autoscaling: { enabled: ${enabled}, minNodeCount: 2, maxNodeCount: 3 }`;
export const networking = [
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
];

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
export const services = [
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
  node('up', 'StackDriverUpTimeCheckConfig', `project_id: shop, uptime_check_config: { ${check} }`),
];

export const machines = [
  node('subnet', 'SubNetwork', 'subnet: 10.1.0.0/24', 'contained_in_network network'),
  node('network', 'Network', 'auto_subnets: false'),
  node('group', 'SecurityGroup', 'rules: [{ allowed: { icmp: [] }, sources: [] }]', 'network'),
  node('inner', 'Address', 'region: us-west1, additional_settings: { addressType: INTERNAL }'),
  node('ip', 'ExternalIP'),
  node('key', 'KeyPair', 'user: ada'),
  node(
    'image',
    'Image',
    'use_external_resource: true, image_name: { get_attribute: [network, id] }',
  ),
  node('disk', 'Volume', `image: ${link('image')}, boot: true`),
  node('copy', 'Snapshot', 'disk_name: disk'),
  node(
    'vm',
    'Instance',
    'scopes: [cloud-platform], can_ip_forward: true',
    'subnet',
    'disk',
    'instance_connected_to_ip ip',
  ),
  node('through', 'Route', 'dest_range: 10.9.0.0/16', 'network', 'vm'),
];
