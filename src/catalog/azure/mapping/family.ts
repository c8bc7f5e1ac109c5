import type { Instance } from '../../../model/topology.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudFamily } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { declaredProperties, nearestType } from '../../cloud/family-types.js';
import { unsupported } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { renewalBinder } from '../../cloud/kubeconfig.js';
import { ignoreIfExternal, isExternal, requireSettledOwner } from '../../cloud/ownership.js';
import { earlyBoolean, propertyOf } from '../../written/written.js';
import { azure as declarations } from '../types.js';
import { appService } from './app-service.js';
import { clientFields, credentialNames, settingsOf } from './client-config.js';
import { compute } from './compute.js';
import { deployment, deploymentType } from './deployment.js';
import { withFormerName } from './former-tasks.js';
import { ipConfiguration } from './ip-configuration.js';
import { loadBalancing } from './load-balancer.js';
import { azure } from './names.js';
import { network } from './network.js';
import { networkCard } from './network-card.js';
import { regular, type AzureType, type AzureTypes } from './regular.js';
import { security } from './security.js';
import { respelled } from './spelling.js';
import { storage } from './storage.js';

const byName: AzureTypes = {
  ResourceGroup: regular({
    resource: 'azurerm_resource_group',
    notes: 'As in the plugin, deleting it deletes all that is in it, whoever made that.',
    isGroup: true,
    lookUp: 'name',
    fields: {},
  }),
  [deploymentType]: deployment,
  'network.IPConfiguration': ipConfiguration,
  'network.NetworkInterfaceCard': networkCard,
  ...network,
  ...security,
  ...loadBalancing,
  ...compute,
  ...storage,
  ...appService,
  'cloudify.nodes.azure.CustomTypes': {
    reason: "It calls whatever function of Azure's Python SDK the blueprint names.",
    wayOut: "Use the provider's own resource type, or a Deployment.",
  },
  'resources.Azure': {
    reason: 'It lists what a subscription has, for a manager to make deployments from.',
    wayOut: 'Use the data source azurerm_resources.',
  },
};

const types = new Map(
  Object.entries(byName).flatMap(([name, type]) => azure(name).map((it) => [it, type] as const)),
);

function typeOf({ hierarchy }: Instance): AzureType | undefined {
  const { type } = nearestType(types, hierarchy);
  return type && 'reason' in type ? undefined : type;
}

const refreshKubeconfig = 'cloudify_azure.resources.compute.managed_cluster.refresh_kubeconfig';

/** What a user asks for by name. No resource stands in for these, so they stay gaps. */
const errands = /\.virtualmachine\.(restart|resize|run_command)$/;

function requireOwner(node: CloudNode): void {
  requireSettledOwner(node);
  const written = node.properties.written('use_if_exists');
  if (isExternal(node) || !earlyBoolean(written)) return;
  throw unsupported(
    written,
    'What a destroy deletes would depend on what happened to exist. Set use_external_resource to refer to the resource, or own it, and import it if it exists.',
  );
}

export const azureFamily: CloudFamily = {
  plugin: 'azure',
  service: 'Azure',
  client: clientFields,
  provider: { source: 'hashicorp/azurerm', version: '~> 4.74' },
  types,
  properties: new Set(declaredProperties(declarations)),
  credentials: new Set(credentialNames),
  covers: (task) =>
    task.startsWith('cloudify_azure.') && task !== refreshKubeconfig && !errands.test(task),

  configOf(instance, creation, notice) {
    const { request, spelling = {} } = typeOf(instance) ?? {};
    const written =
      request !== undefined && creation.has(request)
        ? creation.written(request)
        : propertyOf(instance, request ?? 'resource_config');
    return new Fields([respelled(written, spelling)], notice);
  },

  settle(node) {
    const type = typeOf(node.instance);
    // A Deployment has both flags on by default, and is deployed whatever exists.
    if (type !== deployment) requireOwner(node);
    node.properties.ignore(type?.request ?? 'resource_config', 'api_version', 'retry_after');
    node.properties.ignore('use_external_resource', 'create_if_missing');
    // The plugin declares these inputs, and reads the properties.
    node.creation.ignore('azure_config', 'client_config');
    ignoreIfExternal(node);
    return { ...settingsOf(node), ...type?.settings?.(node) };
  },
};

export const azureSupport = [
  ...withFormerName(mappingOf(azureFamily)),
  renewalBinder('azure', refreshKubeconfig),
];
