import type { Expression } from '../../../model/expression.js';
import { isList, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed } from '../../cloud/field-table.js';
import { impliedList } from './node.js';

/** The ids that a request lists, and those of the node's targets of these types. Null for none. */
export function withRelatedIds(node: CloudNode, listed: Expression, types: string): Expression {
  const related = impliedList(node, types);
  if (related.length === 0) return listed;
  return listed === null ? related : computed(union, listed, related);
}

function union(...lists: Value[]): Value {
  return [...new Set(lists.flatMap((list) => (isList(list) ? list : [list])))];
}
