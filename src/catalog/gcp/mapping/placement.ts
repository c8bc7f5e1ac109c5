import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed } from '../../cloud/field-table.js';
import { distinctTargets, type Neighbour } from '../../cloud/neighbour.js';
import { clientOf } from './client.js';
import { gcp } from './names.js';

interface Placement {
  readonly network: Expression;
  readonly subnetwork: Expression;
}

/** By any relationship to a subnetwork, else to a network, else by the `network` of its client. */
export function placementOf(node: CloudNode): Placement {
  const subnetwork = soleTarget(node, 'SubNetwork');
  if (subnetwork) {
    return {
      network: subnetwork.attribute('network'),
      subnetwork: subnetwork.attribute('selfLink'),
    };
  }
  const network = soleTarget(node, 'Network')?.attribute('selfLink') ?? clientNetwork(node);
  return { network, subnetwork: null };
}

/** A name, or a path that has a project: the provider takes any other for a change. */
export function clientNetwork(node: CloudNode): Expression {
  const network = clientOf(node).take('network');
  if (network === null) return 'default';
  return computed((it) => pythonText(it).replace(/^global\/networks\//, ''), network);
}

function soleTarget(node: CloudNode, type: string): Neighbour | undefined {
  const [target, other] = distinctTargets(node.related(gcp(type)));
  if (other) throw node.mistake(`This node can have a relationship to only one ${gcp(type)}.`);
  return target;
}
