import { cloudFormation } from './cloudformation.js';
import { codePipeline } from './codepipeline.js';
import { cognito } from './cognito.js';
import { ecr } from './ecr.js';
import { ecs } from './ecs.js';
import { eks } from './eks.js';
import { lambda } from './lambda.js';
import { messaging } from './messaging.js';
import type { AwsTypes } from './node.js';

export const applications: AwsTypes = {
  ...cloudFormation,
  ...messaging,
  ...eks,
  ...ecs,
  ...ecr,
  ...lambda,
  ...cognito,
  ...codePipeline,
  'cloudify.nodes.resources.AmazonWebServices': {
    reason:
      'It lists the clusters of an account, so that a Cloudify Manager can make a deployment of each.',
    wayOut: 'Look them up with data.aws_eks_clusters, or list them in a fleet.',
  },
};
