import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { valueAt } from '../../../model/path.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import { isList, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { givenId, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { specifiedTags } from './tags.js';

const searchFields: FieldTable = {
  ...snakeCased('Owners ExecutableUsers'),
  Filters: { to: 'filter', fields: snakeCased('Name Values') },
  DryRun: { only: [false] },
};

const trustedFilters = new Set(['owner-id', 'owner-alias', 'image-id']);

/** Anyone can publish an image of any name, so only an owner or an id makes the newest a safe choice. */
function isOfKnownOrigin(owners: Value, filters: Value): boolean {
  const names = (isList(filters) ? filters : []).map((it) => valueAt(it, ['name']) ?? null);
  return owners !== null || names.some((name) => trustedFilters.has(pythonText(name)));
}

/** The question for one image, which AWS answers even when the image is deprecated. */
export function imageById<Id extends Expression>(
  id: Id,
): { filter: { name: string; values: Id[] }[]; include_deprecated: true } {
  return { filter: [{ name: 'image-id', values: [id] }], include_deprecated: true };
}

const byFoundImage: ImportId = ({ property }) => {
  const id = property('aws_resource_id');
  return id === null ? null : imageById(id);
};

/** The declaration fills these with empty maps. Whatever else is in them has no mapping. */
function acceptNoDevices({ config }: CloudNode): void {
  for (const item of config.items('BlockDeviceMappings')) item.nested('Ebs');
}

function searchOf(node: CloudNode): ExpressionMap {
  const { config } = node;
  const search = translate(config, searchFields);
  const [id, ids] = [givenId(node), config.take('ImageIds')];
  if (ids === null && Object.keys(search).length === 0) {
    if (id !== null) return imageById(id);
    throw node.mistake(
      'An image that exists needs a resource_id, or Filters in its resource_config.',
      'To make an image of an instance, set use_external_resource to false.',
    );
  }
  const { owners = null, filter: written = [] } = search;
  const withIds = (others: Value, values: Value): Value =>
    [others, { name: 'image-id', values }].flat();
  const filter = ids === null ? written : computed(withIds, written, ids);
  const takesNewest = computed(isOfKnownOrigin, owners, filter);
  return {
    ...search,
    filter,
    include_deprecated: ids !== null,
    most_recent: takesNewest,
    // The provider's own check does not know of `owner-alias`.
    allow_unsafe_filter: takesNewest,
  };
}

const created = regular({
  resource: 'aws_ami_from_instance',
  tested: 'applied',
  notes:
    'A look-up takes the newest match, and keeps it until its filters change or `--replace` names it. Several matches with no owner among the filters are an error. To delete an image that the node has made deletes its snapshots too.',
  fields: {
    ...snakeCased('Name Description'),
    InstanceId: 'source_instance_id',
    NoReboot: 'snapshot_without_reboot',
    DryRun: { only: [false] },
  },
  implied: { source_instance_id: 'ec2.Instances' },
  tables: [{ mode: 'data', type: 'aws_ami', fields: searchFields }],
  inputs(node, inputs) {
    acceptNoDevices(node);
    return { ...inputs, tags: specifiedTags(node, 'image') };
  },
  attributes: (main) => ({ create_response: { ImageId: main('id') } }),
});

export const images: AwsTypes = {
  'ec2.Image': {
    ...created,
    async build(node) {
      if (!isExternal(node)) return created.build(node);
      const options = { isPinned: true, importId: byFoundImage };
      const image = node.lookUp('aws_ami', searchOf(node), options);
      node.give({ aws_resource_id: image('id'), aws_resource_arn: image('arn') });
    },
  },
};
