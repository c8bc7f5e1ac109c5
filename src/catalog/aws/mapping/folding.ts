import type { Expression } from '../../../model/expression.js';
import { isKnown } from '../../../model/secret.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { unsupported } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternal, isExternalTarget } from '../../cloud/ownership.js';
import { isSame } from '../../cloud/sameness.js';
import { isLate, peek } from '../../written/preview.js';
import { aws } from './node.js';

/**
 * The nodes of a type that are settings of this one's resource: those whose first target of its
 * type it is. Read them as their own type does, which is where their fields are checked.
 */
export function foldedInto(node: CloudNode, ownType: string, type: string): CloudNode[] {
  return node
    .sources(aws(type))
    .filter((it) => it.related(aws(ownType))[0]?.instance === node.instance)
    .filter((it) => !isExternal(it) && it.runs('create'));
}

/**
 * The target whose resource carries this node's settings. `key` is the field by which the request
 * may name that target again.
 */
export function carrierOf(node: CloudNode, type: string, key: string): Neighbour {
  const [carrier] = node.related(aws(type));
  if (!carrier || isExternalTarget(carrier)) {
    throw node.mistake(
      `This node needs a relationship to a ${aws(type)} that is not external.`,
      "Its settings become part of that node's resource. To manage one that exists, import it.",
      'unsupported-operation',
    );
  }
  const named = node.config.written(key);
  if (node.config.has(key) && !isNameOf(carrier, key, named.value)) {
    throw unsupported(
      named,
      'It may name another than the node that this one depends on. Take it out.',
    );
  }
  return carrier;
}

function isNameOf(carrier: Neighbour, key: string, name: Expression): boolean {
  if (!isLate(name) && !isKnown(peek(name))) return true;
  const given = carrier.property('resource_id').value;
  const names = [
    carrier.attribute('aws_resource_id'),
    carrier.attribute(key),
    (peek(given) ?? '') === '' ? carrier.config.peek(key) : given,
  ];
  return names.some((it) => isSame(it, name));
}
