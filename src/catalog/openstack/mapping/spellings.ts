import { mapOf } from '../../../model/value.js';
import type { Instance } from '../../../model/topology.js';
import { nodePrefix } from '../resource.js';

export const olderPrefix = 'cloudify.openstack.nodes.';

/**
 * The plugin's word for each type that has both spellings. It is in default names and in the
 * attribute `type`, and the older type has its settings in a property of that name.
 */
const words = {
  Flavor: 'flavor',
  FloatingIP: 'floatingip',
  HostAggregate: 'aggregate',
  Image: 'image',
  KeyPair: 'keypair',
  Network: 'network',
  Port: 'port',
  Project: 'project',
  RBACPolicy: 'rbac_policy',
  Router: 'router',
  SecurityGroup: 'security_group',
  Server: 'server',
  ServerGroup: 'server_group',
  Subnet: 'subnet',
  User: 'user',
  Volume: 'volume',
};

export type Kind = keyof typeof words;

const olderProperties = new Map(
  Object.entries(words).map(([kind, word]) => [olderPrefix + kind, word]),
);

export function spellingsOf(kind: Kind): string[] {
  return [nodePrefix + kind, olderPrefix + kind];
}

/** Whether its type is one from before release 3 of the plugin. */
export function isOlder({ hierarchy }: Instance): boolean {
  return hierarchy.some((name) => name.startsWith(olderPrefix));
}

/** The property that an older type has in place of `resource_config`. */
export function olderProperty({ hierarchy }: Instance): string | undefined {
  return hierarchy.map((name) => olderProperties.get(name)).find((it) => it !== undefined);
}

/** Takes types by the last word of their name, and gives them under each name that they have. */
export function spelled<Type>(
  types: { readonly [name: string]: Type },
  older: (type: Type, name: string) => Type,
): { readonly [name: string]: Type } {
  return mapOf(
    Object.entries(types).flatMap(([name, type]) => [
      [nodePrefix + name, type] as const,
      ...(name in words ? [[olderPrefix + name, older(type, name)] as const] : []),
    ]),
  );
}
