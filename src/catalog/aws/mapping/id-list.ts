import type { Expression } from '../../../model/expression.js';
import type { Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { itemsOf } from '../../cloud/conversions.js';
import { computed } from '../../cloud/field-table.js';
import { impliedList } from './node.js';

/** The ids that a request lists, and those of the node's targets of these types. Null for none. */
export function withRelatedIds(node: CloudNode, listed: Expression, types: string): Expression {
  return withIds(listed, impliedList(node, types));
}

/** A list that may be known only at apply, or be unset, with more ids. */
export function withIds(listed: Expression, more: readonly Expression[]): Expression {
  if (more.length === 0) return listed;
  return listed === null ? more : computed(union, listed, more);
}

function union(...lists: Value[]): Value {
  return [...new Set(lists.flatMap(itemsOf))];
}
