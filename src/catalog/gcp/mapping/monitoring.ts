import type { Handle } from '../../cloud/cloud-node.js';
import { snakeCased } from '../../cloud/field-table.js';
import { byName, type GcpTypes } from './node.js';
import { regular } from './regular.js';

/** The service chooses the name. */
const namedByService = {
  name: undefined,
  importId: byName,
  attributes: (main: Handle) => ({ name: main('name') }),
};

export const monitoring: GcpTypes = {
  StackDriverGroup: regular({
    ...namedByService,
    resource: 'google_monitoring_group',
    idleTasks: 'update',
    fields: {
      ...snakeCased('display_name parent_name is_cluster'),
      project_id: 'project',
      filter_name: 'filter',
    },
  }),

  StackDriverUpTimeCheckConfig: regular({
    ...namedByService,
    resource: 'google_monitoring_uptime_check_config',
    // The provider would check every five minutes.
    defaults: { period: '60s' },
    fields: {
      project_id: 'project',
      uptime_check_config: {
        fields: {
          ...snakeCased('displayName period timeout selectedRegions checkerType userLabels'),
          monitoredResource: { to: 'monitored_resource', fields: snakeCased('type labels') },
          resourceGroup: { to: 'resource_group', fields: snakeCased('groupId resourceType') },
          contentMatchers: { to: 'content_matchers', fields: snakeCased('content matcher') },
          tcpCheck: { to: 'tcp_check', fields: snakeCased('port') },
          httpCheck: {
            to: 'http_check',
            fields: snakeCased('path port useSsl validateSsl requestMethod contentType body'),
          },
        },
      },
    },
  }),
};
