import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { lowerCased } from '../../cloud/conversions.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { namedById } from './naming.js';
import { aws } from './node.js';

/** The targets that RDS's types take ids from: only those of `connected_to` and its descendants. */
export function connected(node: CloudNode, type: string): Neighbour[] {
  return node.relatedBy('cloudify.relationships.connected_to').filter((it) => it.is(aws(type)));
}

export function connectedIds(node: CloudNode, type: string): Expression[] {
  return connected(node, type).map((it) => it.attribute('aws_resource_id'));
}

/** RDS keeps names in lower case, and the provider takes no other. */
export function rdsNamed(node: CloudNode, inputs: ExpressionMap, name = 'name'): ExpressionMap {
  const written = member(namedById(node, inputs, name), name) ?? null;
  return { ...inputs, [name]: lowerCased(written) };
}
