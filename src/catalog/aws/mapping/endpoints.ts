import type { Expression } from '../../../model/expression.js';
import { mapOf } from '../../../model/value.js';
import { words } from '../../declare/properties.js';
import { peek } from '../../written/preview.js';

/** The provider's names for the services that mapped types call. */
const services = words(
  'autoscaling cloudformation cloudwatch codepipeline cognitoidentity cognitoidp dynamodb ec2 ecr',
  'ecs efs eks elb elbv2 events iam kms lambda rds route53 s3 s3control sns sqs sts',
);

/** How AWS's host names call a service, where that is not the provider's name. */
const hostLabels = new Map([
  ['cloudwatch', 'monitoring'],
  ['cognitoidentity', 'cognito-identity'],
  ['cognitoidp', 'cognito-idp'],
  ['efs', 'elasticfilesystem'],
  ['elb', 'elasticloadbalancing'],
  ['elbv2', 'elasticloadbalancing'],
  ['s3control', 's3-control'],
]);

const awsHost = /^https?:\/\/([^/:]+)\.(?:amazonaws\.com(?:\.cn)?|api\.aws)(?:[/:]|$)/;

/**
 * The provider's `endpoints` for an `endpoint_url`. The plugin calls only the node's own service
 * there, while the provider calls others too, starting with STS. So one of AWS's own hosts stands
 * for the service that it names, and any other host for all.
 */
export function endpointsOf(url: Expression): Expression {
  const text = peek(url);
  const host = typeof text === 'string' ? awsHost.exec(text)?.[1] : undefined;
  const labels = (host?.split('.') ?? []).map((label) => label.replace(/-fips$/, ''));
  const named = services.filter((it) => labels.includes(hostLabels.get(it) ?? it));
  return mapOf((named.length > 0 ? named : services).map((it) => [it, url]));
}
