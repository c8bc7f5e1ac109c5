import { failure } from '../../../model/diagnostic.js';
import {
  Call,
  isExpressionList,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import {
  describeKind,
  isList,
  isMap,
  mapMembers,
  mapOf,
  member,
  type Value,
} from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, type FieldRule } from '../../cloud/field-table.js';
import { opened, partAt, preview } from '../../written/preview.js';
import { earlyBoolean } from '../../written/written.js';

export const tagsRule: FieldRule = { to: 'tags', convert: tagMap };

/** A list of `{Key, Value}`, in either case, as a map. A map stays as it is. */
export function tagMap(tags: Expression): Expression {
  const list = opened(tags);
  if (list === null || isExpressionMap(list)) return list;
  const entries = isExpressionList(list) ? list.map(entryOf) : [undefined];
  const named = entries.filter((entry) => entry !== undefined);
  return named.length === entries.length ? mapOf(named) : computed(tagsIn, tags);
}

/** Undefined unless its key is plain text already, so that a value that is not known hides no other. */
function entryOf(tag: Expression): [string, Expression] | undefined {
  const members = opened(tag);
  if (!isExpressionMap(members) || Object.keys(members).length !== 2) return undefined;
  const [key, value] = ['Key', 'Value'].map(
    (name) => partAt(tag, name) ?? partAt(tag, name.toLowerCase()),
  );
  const name = preview(key ?? null);
  return typeof name === 'string' && value !== null ? [name, asText(value ?? '')] : undefined;
}

/** The plugin writes each value as Python would. */
function asText(value: Expression): Expression {
  return typeof value === 'string' ? value : new Call('concat', [value]);
}

function tagsIn(tags: Value): Value {
  if (isMap(tags)) return mapMembers(tags, pythonText);
  const entries = (isList(tags) ? tags : [tags]).map((tag) => {
    const [key, value = ''] = ['Key', 'Value'].map((name) =>
      isMap(tag) ? (member(tag, name) ?? member(tag, name.toLowerCase())) : undefined,
    );
    if (key !== undefined) return [pythonText(key), pythonText(value)] as const;
    throw failure(
      'invalid-property',
      `A tag is a map with a Key and a Value, not ${describeKind(tag)}.`,
    );
  });
  return mapOf(entries);
}

/** Later ones win. Null where there are none. */
export function mergeTags(...maps: readonly Expression[]): Expression {
  const given = maps.filter((map) => map !== null);
  if (!given.every(isExpressionMap)) return new Call('merge', given);
  const entries = given.flatMap((map) => Object.entries(map));
  return entries.length === 0 ? null : mapOf(entries);
}

/**
 * The tags that the plugin's `tag_resources` gives after a creation: its own, where
 * `cloudify_tagging` is on, then the `Tags` property, then the operation's. `earlier` are those that
 * the request itself has set.
 */
export function tagsOf(node: CloudNode, ...earlier: readonly Expression[]): Expression {
  const { properties, creation } = node;
  const isAutomatic = earlyBoolean(properties.written('cloudify_tagging')) === true;
  return mergeTags(
    ...earlier,
    isAutomatic ? automaticTags(node) : null,
    tagMap(properties.take('Tags')),
    tagMap(creation.take('Tags')),
  );
}

function automaticTags({ instance, context }: CloudNode): ExpressionMap {
  const { tenant, deployment } = context.origin;
  return {
    ...mapMembers(context.resourceTags, asText),
    CreatedBy: `${tenant}-${deployment}-${instance.id}`,
    Name: `${instance.address.node}_${instance.id}`,
  };
}

/** The tags in a request's `TagSpecifications` that are for one `ResourceType`. */
export function specifiedTags({ config }: CloudNode, resourceType: string): Expression {
  const maps = config.items('TagSpecifications').flatMap((item) => {
    if (preview(item.peek('ResourceType')) !== resourceType) return [];
    item.ignore('ResourceType');
    return [tagMap(item.take('Tags'))];
  });
  return mergeTags(...maps);
}
