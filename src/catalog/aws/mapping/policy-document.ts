import type { Expression } from '../../../model/expression.js';
import { formatJson } from '../../../model/json.js';
import { computed, type FieldRule } from '../../cloud/field-table.js';

/** A policy is written as a map or as JSON text, and the provider takes text. */
export function policyDocument(to: string): FieldRule {
  const convert = (document: Expression): Expression =>
    computed((value) => (typeof value === 'string' ? value : formatJson(value)), document);
  return { to, convert };
}
