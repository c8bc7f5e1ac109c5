import type { DataTypeDeclaration, Declarations } from '../../../model/library.js';
import type { Value } from '../../../model/value.js';
import { lifecycle, root } from '../../declare/names.js';
import { tasksOf } from '../../declare/operations.js';
import { anyList, anyMap, each, on } from '../../declare/properties.js';
import { under } from '../../declare/spellings.js';

const dataPrefix = 'cloudify.datatypes.';
const proxy = 'cloudify.nodes.DeploymentProxy';
const tasks = tasksOf('cfy_util.cloudify_deployment_proxy.tasks');

const setting = (name: string): Value => ({ get_property: ['SELF', 'resource_config', name] });

const uninstallation = {
  blueprint: setting('blueprint'),
  deployment: setting('deployment'),
  reexecute: setting('reexecute'),
  executions_start_args: { allow_custom_parameters: true, parameters: { ignore_failure: true } },
};

export const deploymentProxy: Declarations = {
  dataTypes: under<DataTypeDeclaration>(dataPrefix, {
    DeploymentProxy: {
      properties: {
        blueprint: `${dataPrefix}Blueprint`,
        deployment: `${dataPrefix}Deployment`,
        executions_start_args: anyMap,
        reexecute: ['any', false],
      },
    },
    NodeInstanceProxy: {
      from: `${dataPrefix}DeploymentProxy`,
      properties: { node_instance: `${dataPrefix}NodeInstance` },
    },
    Deployment: {
      properties: {
        id: 'deployment_id?',
        external_resource: ['any', false],
        inputs: anyMap,
        all_outputs: on,
        ...each('any?', 'outputs logs unvalidated'),
      },
    },
    Node: { properties: { id: 'node_id' } },
    NodeInstance: { properties: { id: 'node_instance?', node: `${dataPrefix}Node?` } },
  }),
  nodeTypes: {
    [proxy]: {
      from: root,
      properties: {
        resource_config: [`${dataPrefix}DeploymentProxy`, {}],
        client: anyMap,
        plugins: anyList,
        secrets: anyMap,
      },
      interfaces: {
        [lifecycle]: {
          ...tasks('create=upload_blueprint configure=create_deployment delete=delete_deployment'),
          ...tasks('start=execute_start', {
            workflow_id: ['string', 'install'],
            timeout: ['integer', 1800],
            interval: ['integer', 10],
          }),
          ...tasks('stop=execute_start', {
            workflow_id: ['any', 'uninstall'],
            resource_config: ['any', uninstallation],
          }),
        },
      },
    },
    'cloudify.nodes.NodeInstanceProxy': {
      from: proxy,
      properties: { resource_config: [`${dataPrefix}NodeInstanceProxy`, {}] },
    },
  },
};
