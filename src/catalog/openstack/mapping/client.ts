import type { ExpressionMap } from '../../../model/expression.js';
import { providerSettings } from '../../cloud/client-config.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { concealed, lowerCased } from '../../cloud/conversions.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { withKwargs } from '../../cloud/kwargs.js';
import { peek } from '../../written/preview.js';

const login: FieldTable = {
  ...snakeCased(
    'auth_url user_id tenant_name tenant_id domain_id domain_name',
    'user_domain_id user_domain_name project_domain_id project_domain_name',
    'application_credential_id application_credential_name',
  ),
  username: 'user_name',
  project_name: 'tenant_name',
  project_id: 'tenant_id',
  password: concealed('password'),
  token: concealed('token'),
  application_credential_secret: concealed('application_credential_secret'),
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
  key: concealed('key'),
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
  const { insecure = false, ...settings } = providerSettings(clientOf(node), clientFields);
  // False is the data type's default, and must not undo what the provider's import says.
  return peek(insecure) === false ? settings : { ...settings, insecure };
}
