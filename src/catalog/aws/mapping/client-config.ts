import type { ExpressionMap } from '../../../model/expression.js';
import { TopoplanError } from '../../../model/diagnostic.js';
import { mapOf } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { translate, type FieldTable } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { words } from '../../declare/properties.js';

/** The provider's names for the services that mapped types call. */
const services = words(
  'autoscaling cloudformation cloudwatch codepipeline cognitoidentity cognitoidp dynamodb ec2 ecr',
  'ecs efs eks elb elbv2 events iam kms lambda rds route53 s3 s3control sns sqs sts',
);

export const clientFields: FieldTable = {
  aws_access_key_id: 'access_key',
  aws_secret_access_key: 'secret_key',
  aws_session_token: 'token',
  region_name: 'region',
  assume_role: 'assume_role.role_arn',
  endpoint_url: { to: 'endpoints', convert: (url) => mapOf(services.map((it) => [it, url])) },
  api_version: { ignored: 'The provider knows one version of each API.' },
  additional_config: {
    fields: {
      retries: { fields: { max_attempts: 'max_retries', mode: 'retry_mode' } },
    },
  },
};

/** The provider's settings. What is left out comes from the environment, as it does for boto3. */
export function settingsOf({ properties, creation }: CloudNode): ExpressionMap {
  const client = new Fields([
    properties.written('aws_config'),
    properties.written('client_config'),
    creation.written('aws_config'),
  ]);
  const settings = translate(client, clientFields);
  const leftovers = client.leftovers(
    'Give the provider\'s own settings under the node\'s "provider".',
  );
  if (leftovers.length > 0) throw new TopoplanError(leftovers);
  return settings;
}
