import { Call, type Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { byInput } from '../../cloud/import-ids.js';
import { peek } from '../../written/preview.js';
import { asJson } from './json-text.js';
import { implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const constraints = { to: 'placement_constraints', fields: snakeCased('type expression') };

const cluster = regular({
  resource: 'aws_ecs_cluster',
  tested: 'applied',
  id: 'name',
  name: 'name',
  lookUp: 'cluster_name',
  fields: {
    clusterName: 'name',
    tags: tagsRule,
    settings: { to: 'setting', fields: snakeCased('name value') },
    serviceConnectDefaults: { to: 'service_connect_defaults', fields: snakeCased('namespace') },
  },
  importId: byInput('name'),
});

const volume: FieldTable = {
  ...snakeCased('name'),
  configuredAtLaunch: 'configure_at_launch',
  host: { fields: { sourcePath: 'host_path' } },
  dockerVolumeConfiguration: {
    to: 'docker_volume_configuration',
    fields: snakeCased('scope autoprovision driver driverOpts labels'),
  },
  efsVolumeConfiguration: {
    to: 'efs_volume_configuration',
    fields: {
      ...snakeCased('fileSystemId rootDirectory transitEncryption transitEncryptionPort'),
      authorizationConfig: { to: 'authorization_config', fields: snakeCased('accessPointId iam') },
    },
  },
};

const taskDefinition = regular({
  resource: 'aws_ecs_task_definition',
  tested: 'applied',
  notes: 'A change registers a new revision, and deregisters the old one.',
  id: 'family',
  lookUp: 'task_definition',
  fields: {
    ...snakeCased(
      'family taskRoleArn executionRoleArn networkMode requiresCompatibilities cpu memory',
      'pidMode ipcMode',
    ),
    tags: tagsRule,
    containerDefinitions: asJson('container_definitions'),
    volumes: { to: 'volume', fields: volume },
    placementConstraints: constraints,
    ephemeralStorage: { fields: { sizeInGiB: 'ephemeral_storage.size_in_gib' } },
    runtimePlatform: {
      to: 'runtime_platform',
      fields: snakeCased('cpuArchitecture operatingSystemFamily'),
    },
  },
  importId: ({ property }) => property('aws_resource_arn'),
});

/** ECS takes a family for its latest revision, and reports the revision from then on. */
function withRevision(node: CloudNode, definition: Expression): Expression {
  const written = peek(definition);
  if (written === null || (typeof written === 'string' && written.includes(':'))) return definition;
  const latest = node.lookUp('aws_ecs_task_definition', { task_definition: definition });
  return new Call('concat', [latest('family'), ':', latest('revision')]);
}

const service = regular({
  resource: 'aws_ecs_service',
  tested: 'planned',
  notes: "A taskDefinition with no revision follows its family's latest, at each apply.",
  id: 'name',
  implied: { cluster: 'ecs.Cluster' },
  fields: {
    ...snakeCased(
      'cluster taskDefinition desiredCount launchType platformVersion schedulingStrategy',
      'healthCheckGracePeriodSeconds enableECSManagedTags enableExecuteCommand propagateTags',
    ),
    serviceName: 'name',
    role: 'iam_role',
    tags: tagsRule,
    clientToken: { ignored: 'The provider makes a token for each request.' },
    loadBalancers: {
      to: 'load_balancer',
      fields: {
        ...snakeCased('targetGroupArn containerName containerPort'),
        loadBalancerName: 'elb_name',
      },
    },
    serviceRegistries: {
      to: 'service_registries',
      fields: snakeCased('registryArn port containerName containerPort'),
    },
    capacityProviderStrategy: {
      to: 'capacity_provider_strategy',
      fields: snakeCased('capacityProvider weight base'),
    },
    deploymentController: { to: 'deployment_controller', fields: snakeCased('type') },
    deploymentConfiguration: {
      fields: {
        maximumPercent: 'deployment_maximum_percent',
        minimumHealthyPercent: 'deployment_minimum_healthy_percent',
        deploymentCircuitBreaker: {
          to: 'deployment_circuit_breaker',
          fields: snakeCased('enable rollback'),
        },
      },
    },
    placementConstraints: constraints,
    placementStrategy: { to: 'ordered_placement_strategy', fields: snakeCased('type field') },
    networkConfiguration: {
      fields: {
        awsvpcConfiguration: {
          to: 'network_configuration',
          fields: {
            ...snakeCased('subnets securityGroups'),
            assignPublicIp: converted('assign_public_ip', (it) =>
              it === 'DISABLED' ? false : it === 'ENABLED' || it,
            ),
          },
        },
      },
    },
  },
  inputs(node, inputs) {
    if (member(inputs, 'cluster') === null && !node.config.isPartial) {
      throw node.mistake('A service needs a cluster, or a relationship to an ecs.Cluster.');
    }
    return { ...inputs, task_definition: withRevision(node, inputs['task_definition'] ?? null) };
  },
  lookUp: (node, id) =>
    node.lookUp('aws_ecs_service', {
      service_name: id,
      cluster_arn: node.config.take('cluster') ?? implied(node, 'ecs.Cluster', 'aws_resource_arn'),
    }),
  importId({ inputs, property }) {
    const clusterName = pythonText(member(inputs, 'cluster') ?? null).replace(/^.*\//, '');
    return `${clusterName}/${pythonText(property('aws_resource_id'))}`;
  },
});

export const ecs: AwsTypes = {
  'ecs.Cluster': cluster,
  'ecs.TaskDefinition': taskDefinition,
  'ecs.Service': service,
};
