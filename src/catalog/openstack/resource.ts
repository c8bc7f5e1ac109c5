import type {
  Declarations,
  InterfaceDeclarations,
  PropertyDeclarations,
} from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { lifecycle, maintenance, root, validation } from '../declare/names.js';
import { overlay, tasksOf, type Tasks } from '../declare/operations.js';
import { anyMap, each, emptyString, off } from '../declare/properties.js';

export const nodePrefix = 'cloudify.nodes.openstack.';
export const dataPrefix = 'cloudify.types.openstack.';

export const client: PropertyDeclarations = { client_config: `${dataPrefix}ClientConfig?` };
export const ownership = each(off, 'use_external_resource create_if_missing');

/** The fields that most `resource_config` types start with. */
export const named: PropertyDeclarations = { id: 'string?', name: emptyString, kwargs: anyMap };
export const described: PropertyDeclarations = { ...named, description: 'string?' };

export const args: PropertyDeclarations = { args: anyMap };
export const query: PropertyDeclarations = { query: anyMap };

export function resourceTasks(module: string): Tasks {
  return tasksOf(`openstack.openstack_plugin.resources.${module}`);
}

interface Resource {
  /** The default is Root. */
  readonly from?: string;
  readonly module: string;
  readonly properties?: PropertyDeclarations;
  /** The fields of `resource_config`. */
  readonly config: PropertyDeclarations;
  /** The name of the data type of `resource_config`, where it is not the node type's. */
  readonly configName?: string;
  /** It cannot stand for a resource that exists already. */
  readonly isAlwaysOwned?: boolean;
  readonly isValidated?: boolean;
  readonly isUpdatable?: boolean;
  /** It has the operation `list_PLURAL`. */
  readonly plural?: string;
  /** Operations that add to the regular ones or replace them. */
  readonly irregular?: (tasks: Tasks) => InterfaceDeclarations;
}

/** Declares `cloudify.nodes.openstack.NAME` and its `resource_config` for each name. */
export function resources(types: { readonly [name: string]: Resource }): Declarations {
  return combine(...Object.entries(types).map(([name, type]) => declare(name, type)));
}

function declare(name: string, type: Resource): Declarations {
  const config = `${dataPrefix}${type.configName ?? name}`;
  const properties = {
    ...client,
    ...(!type.isAlwaysOwned && ownership),
    resource_config: config,
    ...type.properties,
  };
  return {
    dataTypes: { [config]: { properties: type.config } },
    nodeTypes: {
      [`${nodePrefix}${name}`]: {
        from: type.from ?? root,
        properties,
        interfaces: interfacesOf(type),
      },
    },
  };
}

function interfacesOf(type: Resource): InterfaceDeclarations {
  const tasks = resourceTasks(type.module);
  const regular: InterfaceDeclarations = {
    [lifecycle]: tasks('create delete'),
    [validation]: type.isValidated ? tasks('creation=creation_validation') : {},
    [maintenance]: {
      ...(type.isUpdatable && tasks('update', args)),
      ...(type.plural !== undefined && tasks(`list=list_${type.plural}`, query)),
    },
  };
  return overlay(regular, type.irregular?.(tasks));
}
