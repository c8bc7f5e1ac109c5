import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { isMap, type Value, type ValueMap } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { itemsOf } from '../../cloud/conversions.js';
import { computed } from '../../cloud/field-table.js';
import { imageById } from './images.js';

/**
 * The provider takes the root disk apart from the others, and only the image knows which device
 * that is. `part` tells the look-up of it from the node's others.
 */
export function splitAtRoot(
  node: CloudNode,
  disks: readonly ExpressionMap[],
  image: Expression,
  part?: string,
): ExpressionMap {
  const root = node.lookUp('aws_ami', imageById(image), { part, isPinned: true })(
    'root_device_name',
  );
  return {
    root_block_device: computed(rootDisk, disks, root),
    ebs_block_device: computed(otherDisks, disks, root),
  };
}

function rootDisk(disks: Value, root: Value): ValueMap[] {
  return itemsOf(disks)
    .filter(isMap)
    .flatMap(({ device_name, ...settings }) => (device_name === root ? [settings] : []));
}

function otherDisks(disks: Value, root: Value): ValueMap[] {
  return itemsOf(disks)
    .filter(isMap)
    .filter(({ device_name }) => device_name !== root);
}
