import type { Expression } from '../../../model/expression.js';
import { pythonJson } from '../../../model/python-json.js';
import { computed } from '../../cloud/field-table.js';

/** A document that is written as a map or a list, as JSON text. Text stays as it is. */
export function jsonText(document: Expression): Expression {
  return computed((it) => (typeof it === 'string' ? it : pythonJson(it)), document);
}
