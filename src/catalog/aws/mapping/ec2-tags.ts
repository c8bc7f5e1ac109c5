import { formatInstance } from '../../../model/address.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { Instance } from '../../../model/topology.js';
import { ownerOf } from '../../cloud/attribute-owner.js';
import { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudFamily, CloudType } from '../../cloud/cloud-type.js';
import { nearestType } from '../../cloud/family-types.js';
import { byInputs } from '../../cloud/import-ids.js';
import { partOfInstance } from '../../cloud/neighbour.js';
import { isExternal } from '../../cloud/ownership.js';
import { preview } from '../../written/preview.js';
import { earlyItems, earlyMap } from '../../written/written.js';
import { aws, givenId, type AwsTypes } from './node.js';
import { tagMap } from './tags.js';

function tagsToSet({ config }: CloudNode): ExpressionMap {
  const written = config.written('Tags');
  return earlyMap({ ...written, value: tagMap(written.value) }) ?? {};
}

function idsToTag(node: CloudNode): Expression[] {
  if (node.config.has('Resources')) {
    return earlyItems(node.config.written('Resources')).map(({ value }) => value);
  }
  const targets = node.relatedBy('cloudify.relationships.depends_on');
  return targets.map((it) => it.attribute('aws_resource_id'));
}

function nameOf(node: CloudNode, id: Expression, index: number): string {
  const owner = ownerOf(node, id);
  const text = preview(id);
  if (owner) return partOfInstance(owner);
  return typeof text === 'string' ? text : String(index);
}

const tagsType: CloudType = {
  resource: 'aws_ec2_tag',
  tested: 'applied',
  notes:
    'The keys must be known at plan. A node that it tags, by relationship or by get_attribute, leaves those keys to it.',
  build(node) {
    givenId(node);
    if (isExternal(node)) return;
    const importId = byInputs(',', 'resource_id', 'key');
    const tags = Object.entries(tagsToSet(node));
    const ids = new Map(idsToTag(node).map((id, index) => [nameOf(node, id, index), id]));
    for (const [name, id] of ids) {
      for (const [key, value] of tags) {
        const part = `${name}/${key}`;
        node.resource('aws_ec2_tag', { resource_id: id, key, value }, { part, importId });
      }
    }
  },
};

export const ec2Tags: AwsTypes = { 'ec2.Tags': tagsType };

const keysByInstance = new WeakMap<readonly Instance[], Map<string, string[]>>();

/** The keys that Tags nodes set, by the canonical text of the instance that they set them on. */
function keysSetOnOthers({ context }: CloudNode, family: CloudFamily): Map<string, string[]> {
  const known = keysByInstance.get(context.instances);
  if (known) return known;
  const found = new Map<string, string[]>();
  keysByInstance.set(context.instances, found);
  for (const instance of context.instances) {
    if (!instance.hierarchy.includes(aws('ec2.Tags'))) continue;
    const tagger = new CloudNode(instance, tagsType, family, context);
    const keys = isExternal(tagger) ? [] : Object.keys(tagsToSet(tagger));
    for (const owner of idsToTag(tagger).flatMap((id) => ownerOf(tagger, id) ?? [])) {
      const text = formatInstance(owner.address);
      found.set(text, [...(found.get(text) ?? []), ...keys]);
    }
  }
  return found;
}

/** The provider would remove from a node's resource the tags that a Tags node has put on it. */
export function leaveTagsToOthers(node: CloudNode, family: CloudFamily): void {
  const { instance, declared } = node;
  const keys = keysSetOnOthers(node, family).get(formatInstance(instance.address));
  if (!keys) return;
  const { type } = nearestType(family.types, instance.hierarchy);
  const main = type && 'resource' in type ? type.resource : undefined;
  for (const [index, it] of declared.entries()) {
    if (it.mode !== 'managed' || it.type !== main) continue;
    const ignoreChanges = [...(it.ignoreChanges ?? []), ...keys.map((key) => ['tags', key])];
    declared[index] = { ...it, ignoreChanges };
  }
}
