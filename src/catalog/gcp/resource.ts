import type { NodeTypeDeclaration, PropertyDeclarations } from '../../model/library.js';
import { lifecycle, root, validation } from '../declare/names.js';
import { tasksOf, type Operations, type Tasks } from '../declare/operations.js';
import { anyMap, each, emptyString, off, ownProperties } from '../declare/properties.js';

export const prefix = 'cloudify.nodes.gcp.';

/** Node types by the names after their prefix. */
export type NodeTypes = { readonly [name: string]: NodeTypeDeclaration };

export const credentials = each(anyMap, 'gcp_config client_config');
export const external: PropertyDeclarations = {
  ...credentials,
  use_external_resource: off,
  resource_id: emptyString,
};
export const settings: PropertyDeclarations = { additional_settings: anyMap };
export const named: PropertyDeclarations = { name: emptyString, ...settings };

export function gcpTasks(module: string): Tasks {
  return tasksOf(`gcp_plugin.cloudify_gcp.${module}`);
}

interface Resource {
  /** The default is Root. */
  readonly from?: string;
  readonly module: string;
  /** Properties that are also the inputs of the operation that makes the resource. */
  readonly fields: PropertyDeclarations;
  /** The other properties. The default is `external`. */
  readonly properties?: PropertyDeclarations;
  /** The operations that take the fields. The default is `create`. */
  readonly make?: string;
  /** The operations that take no inputs. The default is `delete`. */
  readonly operations?: string;
  /** Lifecycle operations that take other inputs. */
  readonly irregular?: (tasks: Tasks) => Operations;
  readonly isValidated?: boolean;
  /** The inputs of `resize`, if the type has that operation. */
  readonly resize?: PropertyDeclarations;
}

export function resource(type: Resource): NodeTypeDeclaration {
  const tasks = gcpTasks(type.module);
  return {
    from: type.from ?? root,
    properties: { ...(type.properties ?? external), ...type.fields },
    interfaces: {
      [lifecycle]: {
        ...tasks(type.make ?? 'create', ownProperties(...Object.keys(type.fields))),
        ...tasks(type.operations ?? 'delete'),
        ...type.irregular?.(tasks),
      },
      ...(type.isValidated && { [validation]: tasks('create=creation_validation') }),
      ...(type.resize && { 'cloudify.interfaces.operation': tasks('resize', type.resize) }),
    },
  };
}
