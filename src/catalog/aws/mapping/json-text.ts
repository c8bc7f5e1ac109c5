import { pythonJson } from '../../../model/python-json.js';
import { converted } from '../../cloud/conversions.js';
import type { FieldRule } from '../../cloud/field-table.js';

/** The rule for a document, such as a policy, that the provider takes as JSON text. Text stays as it is. */
export function asJson(to: string): FieldRule {
  return converted(to, (it) => (typeof it === 'string' ? it : pythonJson(it)));
}
