import { sha256 } from '../../../model/digest.js';
import type { Instance } from '../../../model/topology.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { newPrefix, oldPrefix } from '../resource.js';

/** Both spellings of a node type, from the name after their prefixes. */
export function azure(name: string): string[] {
  return name.startsWith('cloudify.') ? [name] : [newPrefix + name, oldPrefix + name];
}

/** Both spellings of a relationship type. */
export function link(name: string): string[] {
  return [`cloudify.relationships.azure.${name}`, `cloudify.azure.relationships.${name}`];
}

/**
 * Stands where the plugin makes up a random name. It comes from the instance's id, so it is the same
 * in each plan, and has only what every kind of resource and a host name accept.
 */
export function generatedName({ id }: Instance, longest = 63): string {
  const name = id.toLowerCase().replace(/[^a-z\d]+/g, '-');
  return name.slice(-longest).replace(/^-|-$/g, '');
}

/** For a name that must be one of a kind in all of Azure. `scope` tells deployments apart. */
export function globalName({ instance }: CloudNode, scope: string): string {
  const digest = sha256(`${scope.toLowerCase()} ${instance.id}`);
  return generatedName(instance).replaceAll('-', '').slice(0, 10) + digest.slice(0, 14);
}
