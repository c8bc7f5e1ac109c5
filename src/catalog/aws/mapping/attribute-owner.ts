import { Call, type Expression } from '../../../model/expression.js';
import type { Instance } from '../../../model/topology.js';
import type { CloudNode } from '../../cloud/cloud-node.js';

/** The instance whose attribute a value is, if it is just that. */
export function ownerOf({ context }: CloudNode, value: Expression): Instance | undefined {
  const [text] = value instanceof Call && value.name === 'attribute' ? value.args : [];
  return typeof text === 'string' ? context.instanceAt(text) : undefined;
}

/** For the part of a resource that is about an instance, as with `Neighbour.key`. */
export function partFor({ address }: Instance): string {
  return [address.node, ...address.slot].join('/');
}
