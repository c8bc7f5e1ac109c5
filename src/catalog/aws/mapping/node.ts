import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { ImportId } from '../../../model/resource.js';
import { mapOf } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType, RefusedType } from '../../cloud/cloud-type.js';
import { unsupported } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { ignoreIfExternal, isExternal } from '../../cloud/ownership.js';
import { isSame } from '../../cloud/sameness.js';
import { earlyBoolean, earlyMap } from '../../written/written.js';
import { nodePrefix } from '../service.js';

/** By the name after `cloudify.nodes.aws.`, or by the whole of one that starts otherwise. */
export type AwsTypes = { readonly [name: string]: CloudType | RefusedType };

export function aws(name: string): string {
  return name.startsWith('cloudify.') ? name : nodePrefix + name;
}

/** The id or name that the blueprint gives the node, or null. */
export function givenId({ creation, properties }: CloudNode): Expression {
  return (
    [creation.take('aws_resource_id'), properties.take('resource_id')].find((it) => it !== null) ??
    null
  );
}

/** An attribute of its first target of any of these types, or null if it has none. */
export function implied(node: CloudNode, types: string, attribute = 'aws_resource_id'): Expression {
  return impliedList(node, types, attribute)[0] ?? null;
}

/** `types` are names as in `AwsTypes`, between spaces. */
export function impliedList(
  node: CloudNode,
  types: string,
  attribute = 'aws_resource_id',
): Expression[] {
  return node.related(...types.split(' ').map(aws)).map((it) => it.attribute(attribute));
}

export const byResourceId: ImportId = ({ property }) => property('aws_resource_id');

/** These only keep notes in runtime properties, which a plan has no need of. */
const bookkeeping = ['prepare', 'poststart'];

/** Reads what every type takes, and gives the attributes that every type has. */
export function settleShared(node: CloudNode): void {
  const { properties, bindings, attributes } = node;
  node.inputsOf(...bookkeeping);
  const isForeign = isExternal(node);
  properties.ignore('resource_config');
  ignoreIfExternal(node);
  for (const { inputs, relationship } of bindings.all) {
    const forced = inputs.written('force_operation');
    if (isForeign && !relationship && inputs === node.creation && earlyBoolean(forced)) {
      throw unsupported(
        forced,
        'To manage what exists, leave out use_external_resource, and import it.',
      );
    }
    if (inputs !== node.creation && repeatsConfig(node, inputs)) {
      inputs.ignore('resource_config');
    }
    node.give(earlyMap(inputs.written('runtime_properties')) ?? {});
  }
  if (!attributes.has('resource_config')) node.give({ resource_config: writtenConfig(node) });
}

function writtenConfig({ config }: CloudNode): ExpressionMap {
  return mapOf(config.keys.map((key) => [key, config.peek(key)]));
}

function repeatsConfig(node: CloudNode, inputs: Fields): boolean {
  return (
    inputs.has('resource_config') && isSame(inputs.peek('resource_config'), writtenConfig(node))
  );
}
