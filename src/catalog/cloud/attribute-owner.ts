import { Call, unlabelled, type Expression } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import type { CloudNode } from './cloud-node.js';

/** The instance whose attribute a value is, if it is just that. */
export function ownerOf({ context }: CloudNode, value: Expression): Instance | undefined {
  const call = unlabelled(value);
  const [text] = call instanceof Call && call.name === 'attribute' ? call.args : [];
  return typeof text === 'string' ? context.instanceAt(text) : undefined;
}
