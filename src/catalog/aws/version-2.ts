import type { Declarations, NodeTypeDeclaration } from '../../model/library.js';
import { mapMembers } from '../../model/value.js';
import { lifecycle } from '../declare/names.js';
import { implementationOf } from '../declare/operations.js';
import { nodePrefix } from './service.js';
import { awsVersion3 } from './version-3.js';

/** These have the order of 3.0 in the last releases before it too. */
const unchanged = ['ec2.SpotInstances', 'ec2.SpotFleetRequest', 'eks.Cluster'].map(
  (name) => `${nodePrefix}${name}`,
);

/**
 * Before 3.0 a resource is prepared in `create` and made in `configure`, so that is where a
 * blueprint's inputs and scripts expect it.
 */
export function createInConfigure(type: NodeTypeDeclaration): NodeTypeDeclaration {
  const { precreate, prepare = precreate, create, ...others } = type.interfaces?.[lifecycle] ?? {};
  if (!prepare || !create || !implementationOf(prepare).endsWith('.prepare')) return type;
  return {
    ...type,
    interfaces: {
      ...type.interfaces,
      [lifecycle]: { create: prepare, configure: create, ...others },
    },
  };
}

export const awsVersion2: Declarations = {
  ...awsVersion3,
  nodeTypes: mapMembers(awsVersion3.nodeTypes ?? {}, (type, name) =>
    unchanged.includes(name) ? type : createInConfigure(type),
  ),
};
