import { member } from '../../../model/value.js';
import { regularTypes, type Regular } from '../../cloud/regular.js';
import { byResourceId, givenId, implied } from './node.js';
import { specifiedTags, tagsOf } from './tags.js';

export interface AwsRegular extends Regular {
  /** Whether the plugin tags it after its creation. A text is its `ResourceType` in `TagSpecifications`. */
  readonly tags?: true | string;
  /** The attributes behind `aws_resource_id` and `aws_resource_arn`. Default: `id` and `arn`. */
  readonly id?: string;
  readonly arn?: string | null;
}

export const regular = regularTypes<AwsRegular>({
  idProperty: 'resource_id',
  givenId,
  implied,
  importId: byResourceId,
  inputs(node, { tags }, inputs) {
    if (!tags) return inputs;
    const specified = typeof tags === 'string' ? specifiedTags(node, tags) : null;
    return { ...inputs, tags: tagsOf(node, member(inputs, 'tags') ?? null, specified) };
  },
  attributes: (main, { id = 'id', arn = 'arn' }) => ({
    aws_resource_id: main(id),
    ...(arn !== null && { aws_resource_arn: main(arn) }),
  }),
  reference: (id) => ({ aws_resource_id: id }),
});
