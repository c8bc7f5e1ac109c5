import { failure } from '../../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import {
  computed,
  translateAll,
  type FieldRule,
  type FieldTable,
} from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { tagMap } from './tags.js';

/** Both generations of load balancers say by `Scheme` whether one is internal. */
export const scheme: FieldRule = { to: 'internal', convert: isInternal };

function isInternal(written: Expression): Expression {
  return computed((value) => {
    if (value === 'internal' || value === 'internet-facing') return value === 'internal';
    throw failure('invalid-property', 'Scheme must be "internal" or "internet-facing".');
  }, written);
}

/** A request's `Attributes`, which is a list of `{Key, Value}`, by a table of its keys. */
export function listedAttributes(request: Fields, table: FieldTable): ExpressionMap {
  if (!request.has('Attributes')) return {};
  const { value, path, locate } = request.written('Attributes');
  const attributes = new Fields([{ value: tagMap(value), path, locate: () => locate() }]);
  return translateAll(attributes, table, "For more, use the provider's resource itself.");
}
