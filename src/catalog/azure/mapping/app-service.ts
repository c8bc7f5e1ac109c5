import { pythonText } from '../../../model/python-text.js';
import { meaningOf } from '../../../model/value.js';
import { converted } from '../../cloud/conversions.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { byResourceId, regular, type AzureTypes } from './regular.js';

export const appService: AzureTypes = {
  Plan: regular({
    resource: 'azurerm_service_plan',
    request: 'plan_details',
    nameInput: 'name',
    lookUp: 'name',
    defaults: { os_type: 'Windows' },
    fields: {
      ...snakeCased('location tags'),
      reserved: converted('os_type', (it) => (meaningOf(it) === true ? 'Linux' : 'Windows')),
      kind: { only: ['app', 'linux'] },
      per_site_scaling: 'per_site_scaling_enabled',
      sku: {
        fields: {
          name: 'sku_name',
          capacity: 'worker_count',
          tier: { ignored: 'The name decides it.' },
          size: { ignored: 'The name decides it.' },
          family: { ignored: 'The name decides it.' },
        },
      },
    },
  }),
  WebApp: regular({
    resource: 'azurerm_windows_web_app',
    notes: 'Only on a plan for Windows. The provider switches Python on, and chooses its version.',
    request: 'app_config',
    nameInput: 'name',
    lookUp: 'name',
    defaults: {
      client_affinity_enabled: true,
      site_config: { always_on: false, ftps_state: 'FtpsOnly' },
    },
    fields: {
      ...snakeCased('location tags enabled https_only client_affinity_enabled'),
      server_farm_id: {
        to: 'service_plan_id',
        // Azure writes this word in lower case, and the provider accepts only its own spelling.
        convert: (id) =>
          computed((it) => pythonText(it).replace('/serverfarms/', '/serverFarms/'), id),
      },
      reserved: { only: [false] },
      site_config: {
        to: 'site_config',
        fields: {
          ...snakeCased('always_on ftps_state app_command_line default_documents'),
          http20_enabled: 'http2_enabled',
          min_tls_version: 'minimum_tls_version',
          web_sockets_enabled: 'websockets_enabled',
          php_version: 'application_stack.php_version',
          net_framework_version: 'application_stack.dotnet_version',
          python_version: { to: 'application_stack.python', convert: () => true },
          scm_type: { only: ['None', 'LocalGit'] },
        },
      },
    },
    companions(node, main) {
      if (peek(node.config.nested('site_config').take('scm_type')) !== 'LocalGit') return;
      const inputs = { app_id: main('id'), use_local_git: true };
      node.resource('azurerm_app_service_source_control', inputs, { importId: byResourceId });
    },
    attributes: (main) => ({
      resource: { id: main('id'), name: main('name'), default_host_name: main('default_hostname') },
    }),
  }),
  PublishingUser: {
    reason: 'The provider has no resource for the deployment user, which belongs to a person.',
    wayOut: 'Set it once with "az webapp deployment user set", and take the node out.',
  },
};
