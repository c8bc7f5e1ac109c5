import { Call, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { mapMembers } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { lastSegment } from '../../cloud/conversions.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { byName, type GcpTypes } from './node.js';
import { chosenBy, regular } from './regular.js';

/** For each kind of owner, its word in a resource type and the attribute that takes its id. */
const owners = {
  Project: ['project', 'project'],
  Folder: ['folder', 'folder'],
  Organization: ['organization', 'org_id'],
  BillingAccount: ['billing_account', 'billing_account'],
} as const;

type Owner = (typeof owners)[keyof typeof owners];

const exclusionFields = snakeCased('name description filter disabled');

/** The plugin keeps the whole path as the `name`. */
function pathIn(collection: string): (main: Handle, node: CloudNode) => ExpressionMap {
  return (main, { config }) => ({
    name: new Call('concat', [config.take('parent'), `/${collection}/`, main('name')]),
  });
}

function owned(noun: string, [word, attribute]: Owner, fields: FieldTable) {
  return {
    resource: `google_logging_${word}_${noun}`,
    name: undefined,
    idleTasks: 'update',
    fields: { parent: { to: attribute, convert: lastSegment }, [`log_${noun}`]: { fields } },
    importId: byName,
    attributes: pathIn(`${noun}s`),
  };
}

function sink(owner: Owner): CloudType {
  const [word] = owner;
  const hasChildren = word === 'folder' || word === 'organization';
  const type = owned('sink', owner, {
    ...exclusionFields,
    destination: 'destination',
    exclusions: { to: 'exclusions', fields: exclusionFields },
    bigqueryOptions: { to: 'bigquery_options', fields: snakeCased('usePartitionedTables') },
    outputVersionFormat: { only: ['V2'] },
    includeChildren: hasChildren ? 'include_children' : { only: [false] },
  });
  if (word !== 'project') return regular(type);
  return regular({
    ...type,
    fields: { ...type.fields, unique_writer_identity: 'unique_writer_identity' },
    defaults: { unique_writer_identity: false },
    // The service may give a sink an identity of its own all the same.
    ignoreChanges: ({ config }) =>
      config.has('unique_writer_identity') ? [] : ['unique_writer_identity'],
  });
}

const byOwner =
  'Or that of a folder, an organization or a billing account, by the type of the node.';

export const logging: GcpTypes = {
  LoggingSink: chosenBy('sink_type', mapMembers(owners, sink), byOwner),

  LoggingExclusion: chosenBy(
    'exclusion_type',
    mapMembers(owners, (owner) => regular(owned('exclusion', owner, exclusionFields))),
    byOwner,
  ),

  'Logging.Projects.metrics': regular({
    resource: 'google_logging_metric',
    name: undefined,
    idleTasks: 'update',
    fields: {
      parent: { to: 'project', convert: lastSegment },
      log_metric: {
        fields: {
          ...exclusionFields,
          ...snakeCased('valueExtractor labelExtractors bucketName'),
          metricDescriptor: {
            to: 'metric_descriptor',
            fields: {
              ...snakeCased('metricKind valueType unit displayName'),
              labels: { to: 'labels', fields: snakeCased('key valueType description') },
            },
          },
        },
      },
    },
    importId({ property }) {
      const [, project, name] =
        /^projects\/([^/]+)\/metrics\/(.+)/.exec(pythonText(property('name'))) ?? [];
      return name === undefined ? null : `${project} ${name}`;
    },
    attributes: pathIn('metrics'),
  }),
};
