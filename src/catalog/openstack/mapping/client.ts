import { TopoplanError } from '../../../model/diagnostic.js';
import { concealExpression, type ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { peek } from '../../written/preview.js';
import { withKwargs } from './layers.js';
import { lowerCased } from './lower-case.js';

/** The provider's schema calls only the password sensitive. */
const secret = (to: string) => ({ to, convert: concealExpression });

const login: FieldTable = {
  ...snakeCased(
    'auth_url user_id tenant_name tenant_id domain_id domain_name',
    'user_domain_id user_domain_name project_domain_id project_domain_name',
    'application_credential_id application_credential_name',
  ),
  username: 'user_name',
  project_name: 'tenant_name',
  project_id: 'tenant_id',
  password: secret('password'),
  token: secret('token'),
  application_credential_secret: secret('application_credential_secret'),
};

const negotiated = { ignored: 'The provider chooses the version of each API.' };

export const clientFields: FieldTable = {
  ...login,
  auth: { fields: login },
  ...snakeCased('region cloud cert endpoint_type'),
  insecure: {
    to: 'insecure',
    convert: (it) => (typeof peek(it) === 'boolean' ? it : lowerCased(it)),
  },
  region_name: 'region',
  interface: 'endpoint_type',
  ca_cert: 'cacert_file',
  cacert: 'cacert_file',
  key: secret('key'),
  auth_type: { only: ['password', 'v3password', 'token', 'v3token', 'v3applicationcredential'] },
  identity_api_version: negotiated,
  compute_api_version: negotiated,
  compute_default_microversion: negotiated,
  logging: { ignored: "It is about the log of the plugin's own library." },
};

export function clientOf({ properties, creation }: CloudNode): Fields {
  const layers = [properties, creation].flatMap((fields) =>
    ['openstack_config', 'client_config']
      .filter((name) => fields.has(name))
      .map((name) => fields.written(name)),
  );
  return new Fields(withKwargs(layers));
}

/** The node's settings. What is left out comes from the `OS_` variables, as it does for the plugin. */
export function settingsOf(node: CloudNode): ExpressionMap {
  const client = clientOf(node);
  const { insecure = false, ...settings } = translate(client, clientFields);
  const leftovers = client.leftovers(
    'Give the provider\'s own settings under the node\'s "provider".',
  );
  if (leftovers.length > 0) throw new TopoplanError(leftovers);
  // False is the data type's default, and must not undo what the provider's import says.
  return peek(insecure) === false ? settings : { ...settings, insecure };
}
