import type { TopoplanError } from '../../../model/diagnostic.js';
import type { Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import type { Fields } from '../../cloud/fields.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { aws, implied } from './node.js';
import { regular, type AwsRegular } from './regular.js';

/**
 * A type that the plugin's `attach` task joins to its neighbours, even with `use_external_resource`.
 * `attach` adds the resources for that, given the node's id.
 */
export function attachable(
  type: AwsRegular,
  attach: (node: CloudNode, id: Expression) => void,
): CloudType {
  const made = regular(type);
  return {
    ...made,
    async build(node) {
      await made.build(node);
      const id = node.attributes.get('aws_resource_id') ?? null;
      if (node.runs('attach', 'detach')) attach(node, id);
    },
  };
}

/** What the `attach` task is asked for. */
export function attachRequest(node: CloudNode): Fields {
  const [inputs] = node.inputsOf('attach');
  return inputs?.has('resource_config') ? inputs.nested('resource_config') : node.config;
}

/** The VPC in that request, or else the node's target. Only an external node may have none. */
export function vpcToAttach(node: CloudNode): Expression {
  for (const undoing of node.inputsOf('detach')) undoing.nested('resource_config').ignore('VpcId');
  const id = attachRequest(node).take('VpcId') ?? implied(node, 'ec2.Vpc');
  if (id !== null || isExternal(node)) return id;
  throw node.mistake('This node has no VPC to be attached to.', 'Give it a relationship to a Vpc.');
}

/** Whether neither the node nor its VPC is the blueprint's own. */
export function joinsForeignVpc(node: CloudNode): boolean {
  return isExternal(node) && node.related(aws('ec2.Vpc')).every(isExternalTarget);
}

/** The plugin would make such a change and never undo it, which no resource does. */
export function lastingChange(node: CloudNode, resource: string): TopoplanError {
  return node.mistake(
    'With use_external_resource, changing what the blueprint does not own is not supported.',
    `To leave it as it is, switch off the node's "start". To manage the change, use ${resource}.`,
    'unsupported-operation',
  );
}
