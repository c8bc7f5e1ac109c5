import type { ExpressionMap } from '../../../model/expression.js';
import { providerSettings } from '../../cloud/client-config.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { FieldTable } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { endpointsOf } from './endpoints.js';

export const clientFields: FieldTable = {
  aws_access_key_id: 'access_key',
  aws_secret_access_key: 'secret_key',
  aws_session_token: 'token',
  region_name: 'region',
  assume_role: 'assume_role.role_arn',
  endpoint_url: { to: 'endpoints', convert: endpointsOf },
  api_version: { ignored: 'The provider knows one version of each API.' },
  additional_config: {
    fields: {
      retries: { fields: { max_attempts: 'max_retries', mode: 'retry_mode' } },
    },
  },
};

/** The provider's settings for a `client_config`. At a given endpoint, boto3 names a bucket in the path. */
export function clientSettings(client: Fields): ExpressionMap {
  const settings = providerSettings(client, clientFields);
  return client.has('endpoint_url') ? { ...settings, s3_use_path_style: true } : settings;
}

/** The node's settings. What is left out comes from the environment, as it does for boto3. */
export function settingsOf({ properties, creation }: CloudNode): ExpressionMap {
  const client = new Fields([
    properties.written('aws_config'),
    properties.written('client_config'),
    creation.written('aws_config'),
  ]);
  return clientSettings(client);
}

/** For a resource that the plugin makes over the connection of a relationship's target. */
export function settingsOfTarget(target: Neighbour): ExpressionMap {
  const client = new Fields([target.property('client_config')]);
  return { ...clientSettings(client), ...target.instance.providerSettings };
}
