import type { PropertyDeclarations } from '../../model/library.js';
import { off, ownProperties } from '../declare/properties.js';
import { named, resource, settings, type NodeTypes } from './resource.js';

const inCluster: PropertyDeclarations = { cluster_id: 'string', ...settings };

export const kubernetesEngine: NodeTypes = {
  KubernetesCluster: resource({
    module: 'container_engine.cluster',
    fields: named,
    operations: 'start stop delete',
  }),
  KubernetesNodePool: resource({
    module: 'container_engine.node_pool',
    fields: { ...named, ...inCluster },
    operations: 'start stop delete',
  }),
  KubernetesClusterMonitoring: resource({
    module: 'container_engine.monitoring',
    fields: { ...inCluster, monitoring_service: ['string', 'none'] },
    make: 'create=set_monitoring_service',
    operations: 'delete=unset_monitoring_service',
  }),
  KubernetesClusterlegacyAbac: resource({
    module: 'container_engine.legacy_abac',
    fields: { ...inCluster, enabled: off },
    make: 'create=enable_legacy_abac',
    operations: 'delete=disable_legacy_abac',
  }),
  KubernetesClusterNetworkPolicy: resource({
    module: 'container_engine.network_policy',
    fields: { ...inCluster, network_policy_config: 'any' },
    make: 'create=enable_network_policy_addon',
    operations: 'stop=delete_network_policy_config delete=disable_network_policy_addon',
    irregular: (tasks) =>
      tasks(
        'start=create_network_policy_config',
        ownProperties('network_policy_config additional_settings'),
      ),
  }),
};
