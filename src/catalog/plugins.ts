import type { Declarations } from '../model/library.js';
import { passwordMapping } from './base/password-mapping.js';
import type { Binder } from './binder.js';
import type { Mapping } from './mapping.js';

/** A plugin's tasks either give way to resources, or become steps. */
export type TaskSupport = Mapping | Binder;

/** A Cloudify plugin whose declarations are built in. */
export interface BuiltInPlugin {
  /** Its package name, such as `cloudify-aws-plugin`. */
  readonly name: string;
  /** Other package names that stand for it. */
  readonly aliases?: readonly string[];
  /** `version` is what the import asks for: a PEP 440 specifier, or the release in a URL. */
  load(version: string | undefined): Promise<Declarations>;
  /** For a plugin whose nodes can be applied. */
  readonly loadSupport?: () => Promise<readonly TaskSupport[]>;
}

/**
 * Each plugin declares what any of its releases did, with the newest release's defaults and
 * operations. A property that the newest lacks is optional and has no default. An import that is
 * pinned to an older generation, where the same text means something else, gets that generation.
 */
export const builtInPlugins: readonly BuiltInPlugin[] = [
  {
    name: 'cloudify-ansible-plugin',
    load: async () => (await import('./ansible/types.js')).ansible,
    loadSupport: async () => [(await import('./ansible/binder.js')).ansibleBinder],
  },
  {
    name: 'cloudify-aws-plugin',
    load: async (version) => (await import('./aws/types.js')).declarationsFor(version),
    loadSupport: async () => [
      (await import('./aws/mapping/family.js')).awsMapping,
      (await import('./aws/mapping/eks-binder.js')).kubeconfigBinder,
    ],
  },
  {
    name: 'cloudify-awssdk-plugin',
    aliases: ['cloudify-boto3-plugin'],
    load: async () => (await import('./aws/sdk.js')).awsSdk,
  },
  {
    name: 'cloudify-azure-plugin',
    load: async () => (await import('./azure/types.js')).azure,
    loadSupport: async () => (await import('./azure/mapping/family.js')).azureSupport,
  },
  {
    name: 'cloudify-docker-plugin',
    load: async (version) => (await import('./docker/types.js')).declarationsFor(version),
    loadSupport: async () => (await import('./docker/mapping/family.js')).dockerSupport,
  },
  {
    name: 'cloudify-fabric-plugin',
    load: async () => (await import('./fabric/types.js')).fabric,
    loadSupport: async () => [(await import('./fabric/binder.js')).fabricBinder],
  },
  {
    name: 'cloudify-gcp-plugin',
    load: async () => (await import('./gcp/types.js')).gcp,
    loadSupport: async () => (await import('./gcp/mapping/family.js')).gcpSupport,
  },
  {
    name: 'cloudify-helm-plugin',
    load: async () => (await import('./helm/types.js')).helm,
    loadSupport: async () => [(await import('./helm/mapping.js')).helmMapping],
  },
  {
    name: 'cloudify-kubernetes-plugin',
    load: async (version) => (await import('./kubernetes/types.js')).declarationsFor(version),
    loadSupport: async () => [(await import('./kubernetes/mapping.js')).kubernetesMapping],
  },
  {
    name: 'cloudify-openstack-plugin',
    load: async (version) => (await import('./openstack/types.js')).declarationsFor(version),
    loadSupport: async () => (await import('./openstack/mapping/family.js')).openstackSupport,
  },
  {
    name: 'cloudify-terraform-plugin',
    load: async () => (await import('./terraform/types.js')).terraform,
    loadSupport: async () => [(await import('./terraform/mapping.js')).terraformMapping],
  },
  {
    name: 'cloudify-utilities-plugin',
    load: async () => (await import('./utilities/types.js')).utilities,
    loadSupport: async () => [
      ...(await import('./utilities/mappings.js')).utilityMappings,
      ...(await import('./utilities/call-binders.js')).callBinders,
    ],
  },
];

/** For the base types, and the named plugins. */
export async function loadSupport(names: readonly string[]): Promise<TaskSupport[]> {
  const imported = builtInPlugins.filter(({ name }) => names.includes(name));
  const loaded = await Promise.all(imported.map(async (plugin) => plugin.loadSupport?.() ?? []));
  return [passwordMapping, ...loaded.flat()];
}
