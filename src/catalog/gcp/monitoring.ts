import type { NodeTypeDeclaration } from '../../model/library.js';
import { mapOf } from '../../model/value.js';
import { anyMap, each, emptyString, off, ownProperties, words } from '../declare/properties.js';
import { credentials, prefix, resource, type NodeTypes } from './resource.js';

const owners = words('BillingAccount Folder Organization Project');

/** Sinks and exclusions have a general type, and one for each kind of owner. */
function logRouting(name: string, noun: string, flag: string): NodeTypes {
  const ownerField = `${noun}_type`;
  const owned = (owner: string): NodeTypeDeclaration => ({
    from: `${prefix}${name}`,
    properties: { [ownerField]: ['string', owner] },
  });
  return {
    [name]: resource({
      module: `logging.${noun}`,
      properties: { ...credentials, [flag]: 'boolean?' },
      fields: { parent: 'string', [`log_${noun}`]: anyMap, [ownerField]: 'string' },
      make: 'create update',
      irregular: (tasks) => tasks('delete', ownProperties(ownerField)),
    }),
    ...mapOf(owners.map((owner) => [`Logging.${owner}s.${noun}s`, owned(owner)])),
  };
}

export const monitoring: NodeTypes = {
  StackDriverGroup: resource({
    module: 'monitoring.stackdriver_group',
    properties: credentials,
    fields: {
      ...each('string', 'project_id filter_name'),
      ...each(emptyString, 'display_name parent_name'),
      is_cluster: off,
    },
    make: 'create update',
  }),
  StackDriverTimeSeries: resource({
    module: 'monitoring.stackdriver_timeseries',
    properties: credentials,
    fields: { project_id: 'string', time_series: anyMap },
    operations: '',
  }),
  StackDriverUpTimeCheckConfig: resource({
    module: 'monitoring.stackdriver_uptimecheck',
    properties: credentials,
    fields: { project_id: 'string', uptime_check_config: anyMap },
  }),
  ...logRouting('LoggingSink', 'sink', 'unique_writer_identity'),
  ...logRouting('LoggingExclusion', 'exclusion', 'update_mask'),
  // The plugin declares this misspelling.
  'Logging.Organizatios.exclusions': { from: `${prefix}Logging.Organizations.exclusions` },
  'Logging.Projects.metrics': resource({
    module: 'logging.project_metrics',
    properties: credentials,
    fields: { parent: 'string', log_metric: anyMap },
    make: 'create update',
  }),
};
