import type {
  DataTypeDeclaration,
  Declarations,
  NodeTypeDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { mapMembers } from '../../model/value.js';
import { lifecycle, root } from '../declare/names.js';
import { tasksOf, type Operations, type Tasks } from '../declare/operations.js';
import { each, off } from '../declare/properties.js';
import { spelledTwice, under } from '../declare/spellings.js';

export const oldPrefix = 'cloudify.azure.nodes.';
export const newPrefix = 'cloudify.nodes.azure.';
export const dataPrefix = 'cloudify.datatypes.azure.';

export const credentials = each(`${dataPrefix}Config?`, 'azure_config client_config');
export const named: PropertyDeclarations = { name: 'string?', ...credentials };
export const ownership = each(off, 'use_external_resource create_if_missing use_if_exists');

export const located: PropertyDeclarations = {
  ...named,
  ...ownership,
  location: 'string?',
  retry_after: 'integer?',
};

/** What a resource inside a resource group takes. */
export function grouped(apiVersion: string): PropertyDeclarations {
  return {
    ...located,
    api_version: ['string', apiVersion],
    resource_group_name: 'string?',
    tags: 'any?',
  };
}

export function resourceTasks(module: string): Tasks {
  return tasksOf(`azure.cloudify_azure.resources.${module}`);
}

export function resource(
  properties: PropertyDeclarations,
  operations: Operations,
): NodeTypeDeclaration {
  return { from: root, properties, interfaces: { [lifecycle]: operations } };
}

/** Declares node types under both spellings, and data types, by the names after their prefixes. */
export function area(
  nodeTypes: { readonly [name: string]: NodeTypeDeclaration },
  dataTypes: { readonly [name: string]: PropertyDeclarations } = {},
): Declarations {
  return {
    nodeTypes: spelledTwice(oldPrefix, newPrefix, nodeTypes),
    dataTypes: under<DataTypeDeclaration>(
      dataPrefix,
      mapMembers(dataTypes, (properties) => ({ properties })),
    ),
  };
}
