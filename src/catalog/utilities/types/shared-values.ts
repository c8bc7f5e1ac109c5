import type { Declarations } from '../../../model/library.js';
import { dependsOn, lifecycle, maintenance, root } from '../../declare/names.js';
import { onTarget, tasksOf } from '../../declare/operations.js';
import { anyList, anyText, attribute, emptyString, ownProperty } from '../../declare/properties.js';

const configuration = tasksOf('configuration.cloudify_configuration.tasks');
const lists = tasksOf('resources.cloudify_resources.tasks');

const loader = 'cloudify.nodes.ConfigurationLoader';
const loadFromConfig = 'cloudify.relationships.load_from_config';

/** Nodes that hand values to others: a configuration, or the items of a list. */
export const sharedValues: Declarations = {
  nodeTypes: {
    [loader]: {
      from: 'cloudify.nodes.ApplicationServer',
      properties: { parameters_json: anyText },
      interfaces: {
        [lifecycle]: configuration('configure=load_configuration', {
          parameters: ownProperty('parameters_json'),
          merge_dicts: ['any', false],
        }),
      },
    },
    configuration_loader: { from: loader },
    'cloudify.nodes.resources.List': {
      from: root,
      properties: { resource_config: anyList },
      interfaces: {
        [lifecycle]: lists('create=create_list delete=delete_list'),
        [maintenance]: lists('reserve=reserve_list_item return=return_list_item', {
          reservation_id: emptyString,
        }),
      },
    },
    'cloudify.nodes.resources.ListItem': {
      from: root,
      interfaces: { [lifecycle]: lists('create=create_list_item delete=delete_list_item') },
    },
  },
  relationships: {
    [loadFromConfig]: onTarget(
      configuration('preconfigure=load_configuration_to_runtime_properties', {
        source_config: attribute('TARGET', 'params'),
      }),
      dependsOn,
    ),
    load_from_config: { from: loadFromConfig },
    'cloudify.relationships.resources.reserve_list_item': onTarget({
      ...lists('preconfigure=reserve_list_item', { resources_list_node_id: emptyString }),
      ...lists('unlink=return_list_item'),
    }),
  },
};
