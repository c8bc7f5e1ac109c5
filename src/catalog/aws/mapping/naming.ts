import type { ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { givenId } from './node.js';

/** For the types whose `resource_id` wins over the name in their request. */
export function namedById(node: CloudNode, inputs: ExpressionMap, name = 'name'): ExpressionMap {
  const id = givenId(node);
  return id === null ? inputs : { ...inputs, [name]: id };
}

/** An import id that is made of some of the resource's inputs. */
export function byInputs(separator: string, ...names: readonly string[]): ImportId {
  return ({ inputs }) =>
    names
      .flatMap((name) => member(inputs, name) ?? [])
      .map(pythonText)
      .join(separator);
}
