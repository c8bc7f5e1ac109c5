import type { ExpressionMap } from '../../model/expression.js';
import { translateAll, type FieldTable } from './field-table.js';
import type { Fields } from './fields.js';

export const settingsWayOut = 'Give the provider\'s own settings under the node\'s "provider".';

/** The provider's settings for a `client_config`, all of which the table must know. */
export function providerSettings(client: Fields, table: FieldTable): ExpressionMap {
  return translateAll(client, table, settingsWayOut);
}
