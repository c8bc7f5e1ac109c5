import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { joined, snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { kubeconfigOf } from '../../cloud/kubeconfig.js';
import { isExternal } from '../../cloud/ownership.js';
import { earlyBoolean, earlyText } from '../../written/written.js';
import { below, regular } from './regular.js';
import { oneOf } from './spelling.js';

const pools = 'agent_pool_profiles';

const anyPool: FieldTable = {
  ...snakeCased(
    'name vmSize maxPods minCount maxCount nodeLabels orchestratorVersion osDiskType tags',
  ),
  count: 'node_count',
  osDiskSizeGB: 'os_disk_size_gb',
  osSKU: 'os_sku',
  vnetSubnetID: 'vnet_subnet_id',
  availabilityZones: 'zones',
  enableAutoScaling: 'auto_scaling_enabled',
  enableNodePublicIP: 'node_public_ip_enabled',
  type: { only: ['VirtualMachineScaleSets'] },
};
const firstPool: FieldTable = {
  ...anyPool,
  osType: { only: ['Linux'] },
  mode: { only: ['System'] },
};
const furtherPool: FieldTable = { ...anyPool, ...snakeCased('osType mode nodeTaints') };

const fields: FieldTable = {
  ...snakeCased('location tags kubernetes_version dns_prefix'),
  // The plugin leaves false out of its request, and Azure then switches RBAC on.
  enable_rbac: { only: [true] },
  addon_profiles: { refused: 'The provider has a setting of its own for each add-on.' },
  linux_profile: {
    to: 'linux_profile',
    fields: {
      adminUsername: 'admin_username',
      ssh: { fields: { publicKeys: { to: 'ssh_key', fields: { keyData: 'key_data' } } } },
    },
  },
  windows_profile: { to: 'windows_profile', fields: snakeCased('adminUsername adminPassword') },
  service_principal_profile: {
    to: 'service_principal',
    fields: { clientId: 'client_id', secret: 'client_secret' },
  },
  network_profile: {
    to: 'network_profile',
    fields: {
      ...snakeCased('networkPlugin networkPolicy podCidr serviceCidr dnsServiceIP outboundType'),
      loadBalancerSku: oneOf('load_balancer_sku', 'standard basic'),
      loadBalancerProfile: {
        to: 'load_balancer_profile',
        fields: {
          managedOutboundIPs: { fields: { count: 'managed_outbound_ip_count' } },
          allocatedOutboundPorts: 'outbound_ports_allocated',
          idleTimeoutInMinutes: 'idle_timeout_in_minutes',
        },
      },
    },
  },
};

/** Azure gives a pool this surge, which the provider would take away at each plan. */
function poolOf(pool: Fields, table: FieldTable): ExpressionMap {
  return { upgrade_settings: { max_surge: '10%' }, ...translate(pool, table) };
}

function isScaled(pool: Fields): boolean {
  return earlyBoolean(pool.written('enableAutoScaling')) === true;
}

function inputsOf(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const { config } = node;
  const [first] = config.items(pools);
  const usual = {
    node_os_upgrade_channel: 'Unmanaged',
    ...(config.has('network_profile') && { network_profile: { network_plugin: 'kubenet' } }),
    ...(!config.has('service_principal_profile') && { identity: { type: 'SystemAssigned' } }),
  };
  return { ...joined(usual, inputs), default_node_pool: first ? poolOf(first, firstPool) : null };
}

function addPools(node: CloudNode, main: Handle): void {
  for (const [index, pool] of node.config.items(pools).entries()) {
    if (index === 0) continue;
    node.resource(
      'azurerm_kubernetes_cluster_node_pool',
      { kubernetes_cluster_id: main('id'), ...poolOf(pool, furtherPool) },
      {
        part: earlyText(pool.written('name')) ?? `${index}`,
        ignoreChanges: isScaled(pool) ? ['node_count'] : [],
        importId: below('agentPools'),
      },
    );
  }
}

/** The provider has the administrator's login apart only where the cluster uses Entra ID. */
function accessTo(main: Handle): Expression {
  const login = (key: string): Expression =>
    new Call('coalesce', [main('kube_admin_config', 0, key), main('kube_config', 0, key)]);
  return kubeconfigOf({
    names: { cluster: main('name'), context: main('name'), user: login('username') },
    server: login('host'),
    authority: login('cluster_ca_certificate'),
    login: {
      'client-certificate-data': login('client_certificate'),
      'client-key-data': login('client_key'),
      token: login('password'),
    },
  });
}

export const managedCluster = regular({
  resource: 'azurerm_kubernetes_cluster',
  notes:
    'The first pool is its default one, and each other is a resource of its own. ' +
    'Without a service principal it gets a managed identity. All that kubeconf holds of the cluster is secret.',
  request: 'resource_config',
  nameInput: 'cluster_name',
  lookUp: 'name',
  fields,
  furtherFields: { [pools]: { fields: furtherPool } },
  tables: [
    {
      type: 'azurerm_kubernetes_cluster',
      fields: { [pools]: { to: 'default_node_pool', fields: firstPool } },
    },
    { type: 'azurerm_kubernetes_cluster_node_pool', fields: furtherPool },
  ],
  variant(node) {
    node.inputsOf('store_kubeconf_if_needed');
    node.properties.ignore('cluster_name');
    const [first] = isExternal(node) ? [] : node.config.items(pools);
    return { ignoreChanges: first && isScaled(first) ? ['default_node_pool.node_count'] : [] };
  },
  inputs: inputsOf,
  companions: addPools,
  attributes(main, { properties }) {
    const isStored = earlyBoolean(properties.written('store_kube_config_in_runtime')) !== false;
    return {
      resource: {
        id: main('id'),
        name: main('name'),
        location: main('location'),
        fqdn: main('fqdn'),
        kubernetes_version: main('kubernetes_version'),
        node_resource_group: main('node_resource_group'),
      },
      ...(isStored && { kubeconf: accessTo(main) }),
    };
  },
});
