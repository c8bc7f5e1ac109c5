import type { ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { givenId } from './node.js';

/** For the types whose `resource_id` wins over the name in their request. */
export function namedById(node: CloudNode, inputs: ExpressionMap, name = 'name'): ExpressionMap {
  const id = givenId(node);
  return id === null ? inputs : { ...inputs, [name]: id };
}
