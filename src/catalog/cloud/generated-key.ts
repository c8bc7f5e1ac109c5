import type { Expression } from '../../model/expression.js';
import { keyType } from '../../model/utility.js';
import type { CloudNode, Handle } from './cloud-node.js';

interface Publication {
  /** The name of the secret that is to hold the private key. */
  readonly secret: Expression;
  readonly overwrites: boolean;
}

/** Adds a key pair that is made here, where the plugin or its service would make one. */
export function generateKey(
  node: CloudNode,
  { secret, overwrites }: Publication = { secret: null, overwrites: false },
): Handle {
  const inputs = {
    algorithm: 'RSA',
    bits: 2048,
    secrets: { ...(secret !== null && { private_key: secret }) },
    if_exists: overwrites ? 'overwrite' : 'refuse',
  };
  return node.resource(keyType, inputs, {
    isUtility: true,
    writes: secret === null ? [] : [{ name: secret, path: ['private_key'] }],
    // A private key is no id. The utility driver adopts it by itself.
    importId: () => null,
  });
}
