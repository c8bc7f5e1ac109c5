import type { FieldRule } from '../../cloud/field-table.js';
import { jsonText } from './json-text.js';

/** A policy is written as a map or as JSON text, and the provider takes text. */
export function policyDocument(to: string): FieldRule {
  return { to, convert: jsonText };
}
