import { combine } from '../declare/combination.js';
import { central, lifecycle, root } from '../declare/names.js';
import { tasksOf } from '../declare/operations.js';
import { each, ownProperties } from '../declare/properties.js';
import { applications } from './applications.js';
import { compute } from './compute.js';
import { containers } from './containers.js';
import { ec2BaseType } from './ec2-base.js';
import { identity } from './identity.js';
import { loadBalancing } from './load-balancing.js';
import { network } from './network.js';
import { relationships } from './relationships.js';
import { client, structures, usualInputs } from './service.js';
import { storage } from './storage.js';

const discovery = tasksOf('aws.cloudify_aws.workflows.resources');

export const awsVersion3 = combine(
  ec2BaseType,
  network,
  compute,
  loadBalancing,
  storage,
  identity,
  containers,
  applications,
  structures({
    ConnectionConfig: {
      ...each('string?', 'aws_access_key_id aws_secret_access_key aws_session_token assume_role'),
      ...each('string?', 'region_name endpoint_url api_version'),
      additional_config: 'any?',
    },
  }),
  {
    plugins: { aws: central },
    nodeTypes: {
      'cloudify.nodes.resources.AmazonWebServices': {
        from: root,
        properties: {
          ...client,
          regions: ['list', []],
          resource_config: ['dict', { resource_types: ['AWS::EKS::CLUSTER'] }],
        },
        interfaces: {
          [lifecycle]: {
            ...discovery('create=initialize', ownProperties('resource_config regions')),
            ...discovery('delete=deinitialize', usualInputs),
          },
        },
      },
    },
    relationships,
    workflows: { discover_and_deploy: 'aws.cloudify_aws.workflows.discover.discover_and_deploy' },
  },
);
