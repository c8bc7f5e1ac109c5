import type { ExpressionMap } from '../../../model/expression.js';
import { providerSettings, settingsWayOut } from '../../cloud/client-config.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { concealed } from '../../cloud/conversions.js';
import type { FieldRule, FieldTable } from '../../cloud/field-table.js';
import { Fields } from '../../cloud/fields.js';
import { words } from '../../declare/properties.js';

const publicCloud = (url: string): FieldRule => ({ only: [url, `${url}/`] });
const byUser = { refused: 'The provider has no login by password. Use a service principal.' };
const byCertificate = { refused: `The provider takes a PKCS #12 bundle. ${settingsWayOut}` };
const unread = { ignored: 'The plugin does not read it.' };

const surroundings: FieldTable = {
  endpoints_active_directory: publicCloud('https://login.microsoftonline.com'),
  endpoints_resource_manager: publicCloud('https://management.azure.com'),
  endpoint_resource: publicCloud('https://management.core.windows.net'),
  endpoint_verify: { only: [true] },
  scale_name_separator: unread,
  scale_name_suffix_chars: unread,
};

export const clientFields: FieldTable = {
  ...surroundings,
  environment_variables: {
    fields: {
      AZURE_SUBSCRIPTION_ID: 'subscription_id',
      AZURE_TENANT_ID: 'tenant_id',
      AZURE_CLIENT_ID: 'client_id',
      AZURE_CLIENT_SECRET: concealed('client_secret'),
    },
  },
  subscription_id: 'subscription_id',
  tenant_id: 'tenant_id',
  client_id: 'client_id',
  client_secret: concealed('client_secret'),
  client_assertion: concealed('oidc_token'),
  username: byUser,
  password: byUser,
  certificate: byCertificate,
  thumbprint: byCertificate,
  cloud_environment: { refused: `Set "environment" or "metadata_host". ${settingsWayOut}` },
};

/** The names under which a node holds a credential. */
export const credentialNames = words(
  'client_secret client_assertion password certificate AZURE_CLIENT_SECRET',
  'adminPassword admin_password secret',
);

/** The plugin deletes a group with all that is in it, and a deployment without what it has made. */
export const features: ExpressionMap = {
  resource_group: { prevent_deletion_if_contains_resources: false },
  template_deployment: { delete_nested_items_during_deletion: false },
};

/** Of `client_config` and `azure_config`, the plugin takes the one that says more. */
export function settingsOf({ properties }: CloudNode): ExpressionMap {
  const newer = new Fields([properties.written('client_config')]);
  const older = new Fields([properties.written('azure_config')]);
  const weight = ({ keys }: Fields): number => keys.filter((key) => !(key in surroundings)).length;
  const client = weight(older) > weight(newer) ? older : newer;
  const settings = providerSettings(client, clientFields);
  return {
    features,
    // By default the provider registers dozens of services in the subscription, even for a plan.
    resource_provider_registrations: 'none',
    ...settings,
    ...(client.has('client_assertion') && { use_oidc: true }),
  };
}
