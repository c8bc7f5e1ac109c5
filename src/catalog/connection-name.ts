import { formatInstance, type InstanceAddress } from '../model/address.js';
import { sameExpression } from '../model/equality.js';
import { Call, termsOf, type ExpressionMap } from '../model/expression.js';

/**
 * A node's instances share one connection, unless each may have its own settings, such as its host's
 * address: an instance that is scaled in is reached by the blueprint's connection of the same name.
 * `settingsOf` gives the first settings that were offered for a shared name.
 */
export function connectionName(
  address: InstanceAddress,
  part: string,
  settings: ExpressionMap,
  settingsOf: (shared: string) => ExpressionMap,
): string {
  const shared = formatInstance({ ...address, indexes: [] }, part);
  const isShared = !readsAttribute(settings) && sameExpression(settings, settingsOf(shared));
  return isShared ? shared : formatInstance(address, part);
}

function readsAttribute(settings: ExpressionMap): boolean {
  return termsOf(settings).some((term) => term instanceof Call && term.name === 'attribute');
}
