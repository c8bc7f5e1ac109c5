import { combine } from '../declare/combination.js';
import { root } from '../declare/names.js';
import { each } from '../declare/properties.js';
import {
  configInputs,
  service,
  serviceTasks,
  usual,
  usualInputs,
  type ServiceType,
} from './service.js';

const functions: { readonly [name: string]: ServiceType } = {
  Function: {
    module: 'function',
    config: { ...each('string', 'FunctionName Runtime Handler'), Code: 'any' },
    operations: 'create delete',
  },
  Invoke: {
    from: root,
    module: 'invoke',
    properties: { resource_encoding: ['any', 'utf-8'] },
    operations: '',
    irregular: (tasks) => tasks('configure', configInputs),
  },
  Permission: {
    module: 'permission',
    config: { FunctionName: 'string?', ...each('string', 'StatementId Action Principal') },
  },
};

export const applications = combine(
  service('lambda', functions, 'lambda_serverless'),
  service('SQS', { Queue: { module: 'queue' } }),
  service('SNS', {
    Topic: { module: 'topic' },
    Subscription: { module: 'subscription', operations: `${usual} start` },
  }),
  service('cloudwatch', {
    Alarm: { module: 'alarm' },
    Rule: { module: 'rule' },
    Target: { module: 'target' },
    Event: { module: 'event', operations: 'precreate=prepare create' },
  }),
  service('CloudFormation', {
    Stack: {
      module: 'stack',
      operations: `${usual} start`,
      irregular: (tasks) => ({
        ...tasks('create delete', { ...usualInputs, minimum_wait_time: ['integer', 0] }),
        ...tasks('pull'),
      }),
    },
  }),
  service('codepipeline', {
    Pipeline: {
      module: 'pipeline',
      needsConfig: true,
      interfaces: {
        'aws.codepipeline.pipeline': serviceTasks('codepipeline', 'pipeline')(
          'start_pipeline_execution=execute',
          usualInputs,
        ),
      },
    },
  }),
);
