import { failure } from '../../../model/diagnostic.js';
import type { Path } from '../../../model/path.js';
import type { Mapping } from '../../mapping.js';

const name = 'fixed_ips';

function toAddress([index, key, ...rest]: Path): Path {
  if (index === undefined) return [];
  if (key === undefined || key === 'ip_address') return [index, ...rest];
  throw failure('unsupported-attribute', `The ${key} of an item of ${name} has no mapping.`, {
    hint: 'It has ip_address.',
  });
}

/**
 * Each of a port's `fixed_ips` is an address in the plugin's last releases, and a map with an
 * `ip_address` in earlier ones. This lets a blueprint read either.
 */
export function withOlderFixedIps(mapping: Mapping): Mapping {
  return {
    ...mapping,
    async map(instance, context) {
      const mapped = await mapping.map(instance, context);
      const addresses = mapped?.attributes.get(name);
      if (!mapped || !addresses) return mapped;
      const attributes = new Map(mapped.attributes);
      attributes.set(name, (read, path) => addresses(read, toAddress(path)));
      return { ...mapped, attributes };
    },
  };
}
