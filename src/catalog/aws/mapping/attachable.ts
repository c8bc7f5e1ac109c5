import type { Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { implied } from './node.js';
import { regular, type Regular } from './regular.js';

/**
 * A type that the plugin's `attach` task joins to its neighbours, and `detach` parts from them.
 * `attach` adds the resources for that, given the node's id.
 */
export function attachable(
  type: Regular,
  attach: (node: CloudNode, id: Expression) => void,
): CloudType {
  const made = regular(type);
  return {
    ...made,
    async build(node) {
      await made.build(node);
      if (node.runs('attach', 'detach'))
        attach(node, node.attributes.get('aws_resource_id') ?? null);
    },
  };
}

/** The VPC that the `attach` task is for: the one in its request, or else the node's target. */
export function vpcToAttach(node: CloudNode): Expression {
  const [inputs] = node.inputsOf('attach');
  const request = inputs?.has('resource_config') ? inputs.nested('resource_config') : node.config;
  for (const undoing of node.inputsOf('detach')) undoing.nested('resource_config').ignore('VpcId');
  const id = request.take('VpcId') ?? implied(node, 'ec2.Vpc');
  if (id !== null) return id;
  throw node.mistake('This node has no VPC to be attached to.', 'Give it a relationship to a Vpc.');
}
