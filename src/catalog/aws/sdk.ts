import type {
  Declarations,
  InterfaceDeclarations,
  PropertyDeclaration,
} from '../../model/library.js';
import { mapMembers } from '../../model/value.js';
import { combine } from '../declare/combination.js';
import { central } from '../declare/names.js';
import { implementationOf } from '../declare/operations.js';
import { under } from '../declare/spellings.js';
import { nodePrefix, service } from './service.js';
import { awsVersion2, createInConfigure } from './version-2.js';

const logs = service('cloudwatchlogs', {
  LogGroup: { module: 'log_group' },
  LogStream: { module: 'log_stream' },
  MetricFilter: { module: 'metric_filter' },
});

const {
  dataTypes = {},
  nodeTypes = {},
  relationships = {},
} = combine(
  awsVersion2,
  { ...logs, nodeTypes: mapMembers(logs.nodeTypes ?? {}, createInConfigure) },
  {
    nodeTypes: under(`${nodePrefix}ECS.`, {
      Cluster: { from: `${nodePrefix}ecs.Cluster` },
      Service: { from: `${nodePrefix}ecs.Service` },
      TaskDefinition: { from: `${nodePrefix}ecs.TaskDefinition` },
    }),
  },
);

function renamed(interfaces: InterfaceDeclarations = {}): InterfaceDeclarations {
  return mapMembers(interfaces, (operations) =>
    mapMembers(operations, (operation) => ({
      ...(typeof operation === 'string' ? {} : operation),
      implementation: implementationOf(operation).replace(
        'aws.cloudify_aws.',
        'awssdk.cloudify_awssdk.',
      ),
    })),
  );
}

const keptFields = ['kwargs', 'MinCount', 'MaxCount', 'LaunchTemplate'];

/** Requests are written in `kwargs`, so the fields that came later need no value and get none. */
function optional(field: PropertyDeclaration, name: string): PropertyDeclaration {
  if (keptFields.includes(name)) return field;
  const type = typeof field === 'string' ? field : field[0];
  return type.startsWith('cloudify.') ? 'any?' : type.replace(/\??$/, '?');
}

/** `cloudify-awssdk-plugin`, which became release 2.0 of the AWS plugin. */
export const awsSdk: Declarations = {
  plugins: { awssdk: central },
  dataTypes: mapMembers(dataTypes, (type, name) =>
    name.endsWith('.config') ? { properties: mapMembers(type.properties ?? {}, optional) } : type,
  ),
  nodeTypes: mapMembers(nodeTypes, (type) => ({ ...type, interfaces: renamed(type.interfaces) })),
  relationships: mapMembers(relationships, (type) => ({
    ...type,
    sourceInterfaces: renamed(type.sourceInterfaces),
    targetInterfaces: renamed(type.targetInterfaces),
  })),
};
