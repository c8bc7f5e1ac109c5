import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, unsupported } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { earlyText } from '../../written/written.js';
import { byName, passOver, type GcpTypes } from './node.js';
import { regular } from './regular.js';

const resource = 'google_project';

function parentOf({ properties }: CloudNode): ExpressionMap {
  if (!properties.has('parent')) return {};
  const parent = properties.nested('parent');
  const type = parent.written('type');
  const kind = earlyText(type);
  if (kind === 'folder') return { folder_id: parent.take('id') };
  if (kind === 'organization' || kind === undefined) return { org_id: parent.take('id') };
  throw unsupported(type, 'It can only be "organization" or "folder".');
}

function makeProject(node: CloudNode, id: Expression) {
  const inputs = {
    project_id: id,
    name: node.properties.take('name') ?? id,
    ...parentOf(node),
    deletion_policy: 'DELETE',
  };
  // Others set what the blueprint cannot say, and the provider would undo that.
  const unsaid = node.properties.has('parent') ? [] : ['org_id', 'folder_id'];
  return node.resource(resource, inputs, {
    importId: ({ property }) => property('resource_id'),
    ignoreChanges: ['billing_account', ...unsaid],
  });
}

function buildProject(node: CloudNode): void {
  const keys = ['project_id', 'id', 'name', ...(isExternal(node) ? ['resource_id'] : [])];
  const id = keys.map((key) => node.properties.take(key)).find((it) => it !== null);
  if (id === undefined) throw node.mistake('A project needs a project_id or a name.');
  const main = isExternal(node) ? node.lookUp(resource, { project_id: id }) : makeProject(node, id);
  node.give({
    resource_id: main('project_id'),
    projectId: main('project_id'),
    projectNumber: main('number'),
    name: main('name'),
  });
}

export const administration: GcpTypes = {
  project: {
    resource,
    tested: 'planned',
    notes:
      'A destroy deletes the project. One that exists is an error, where the plugin takes it over: import it, or set `use_external_resource`.',
    build: buildProject,
  },

  'IAM.Role': regular({
    resource: 'google_project_iam_custom_role',
    name: 'role_id',
    fields: snakeCased('title description permissions stage'),
    // The provider would release it as GA.
    defaults: { stage: 'ALPHA' },
    importId: byName,
    inputs(node, inputs) {
      passOver(node, node.config, 'additional_settings');
      return { title: member(inputs, 'role_id') ?? null, ...inputs };
    },
    attributes: (main) => ({ name: main('name') }),
  }),
};
