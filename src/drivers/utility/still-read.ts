import { formatAddress } from '../../model/address.js';
import { error, type Diagnostic } from '../../model/diagnostic.js';
import type { StoredResource } from '../../model/state.js';
import { utilityDriver, type SecretStore } from '../../model/utility.js';
import { plainAt } from './fields.js';
import { wishOf } from './holder-inputs.js';
import { isOwn } from './settlement.js';

/**
 * A `get_secret` goes to the store only for a name that no declared node writes. If a stored
 * resource owns that secret, applying would remove it from under its reader.
 */
export async function secretsStillRead(
  resources: readonly StoredResource[],
  isRead: (name: string) => boolean,
  store: SecretStore,
): Promise<Diagnostic[]> {
  const problems: Diagnostic[] = [];
  for (const { address, connection, object } of resources) {
    if (connection.driver !== utilityDriver || plainAt(object.inputs, 'keep') === true) continue;
    const wish = wishOf(object.inputs, object.memo);
    for (const name of Object.keys(wish.ids).filter(isRead)) {
      if (store.variable(name) || !isOwn(wish, name, await store.find(name))) continue;
      const message = `get_secret reads "${name}", which this wrote, and no node writes now under that spelling.`;
      const hint =
        'Spell the name as its node does. To keep the secret without the node, use "topoplan state rm".';
      problems.push(error('secret-in-use', message, { address: formatAddress(address), hint }));
    }
  }
  return problems;
}
