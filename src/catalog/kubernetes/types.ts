import type { Declarations } from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { central, connectedTo, root } from '../declare/names.js';
import { workflowsOf } from '../declare/operations.js';
import { predates } from '../declare/release.js';
import { spelledTwice, under } from '../declare/spellings.js';
import { connection, dataPrefix, dataTypes } from './data-types.js';
import { newPrefix, oldPrefix, resources } from './resources.js';

const relationshipPrefix = 'cloudify.relationships.kubernetes.';

const everyRelease: Declarations = {
  plugins: { kubernetes: central },
  dataTypes,
  nodeTypes: {
    ...spelledTwice('cloudify.nodes.kubernetes.', 'cloudify.kubernetes.nodes.', {
      Master: { from: root, properties: connection },
    }),
    ...spelledTwice(newPrefix, oldPrefix, resources),
    [`${oldPrefix}Main`]: {
      from: `${oldPrefix}BlueprintDefinedResource`,
      properties: { _api_mapping: `${dataPrefix}ApiMapping` },
    },
  },
  relationships: {
    ...spelledTwice(relationshipPrefix, 'cloudify.kubernetes.relationships.', {
      managed_by_master: { from: connectedTo },
    }),
    [`${relationshipPrefix}connected_to_shared_cluster`]: { from: connectedTo },
  },
  workflows: workflowsOf(
    'kubernetes.cloudify_kubernetes.workflows',
    'update_resource_definition refresh_and_store_token',
  ),
};

const externalByDefault = {
  from: `${oldPrefix}BlueprintDefinedResource`,
  properties: { use_external_resource: ['any', true] },
} as const;

/** Before 2.12 a Namespace or Node stands for one that exists, unless the blueprint says otherwise. */
const beforeOwnedNamespaces = combine(everyRelease, {
  nodeTypes: under(newPrefix, { Namespace: externalByDefault, Node: externalByDefault }),
});

export function declarationsFor(version: string | undefined): Declarations {
  return predates(version, '2.12') ? beforeOwnedNamespaces : everyRelease;
}
