import { failure, warning } from '../../model/diagnostic.js';
import {
  Call,
  concealExpression,
  isExpressionMap,
  type Expression,
} from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { secretType } from '../../model/utility.js';
import { mapOf, Unknown } from '../../model/value.js';
import { words } from '../declare/properties.js';
import type { Mapped, MappedResource, MappingContext } from '../mapping.js';
import { givenAttribute } from '../mapping/attributes.js';
import { isEmpty, isLate, opened, peek } from '../written/preview.js';
import {
  earlyBoolean,
  earlyItems,
  earlyText,
  inside,
  mistyped,
  type Written,
} from '../written/written.js';
import { joined, resourceOf, utilityNodeOf, type UtilityNode } from './utility-node.js';

const accepted = words(
  'entries keys variant separator',
  'do_not_delete update_if_exists logs_secrets',
);

/** A Writer is a resource for each entry. A Reader is `get_secret` under another name. */
export function mapSecrets(instance: Instance, context: MappingContext): Mapped | undefined {
  const node = utilityNodeOf(instance, 'secrets', accepted);
  if (!node) return undefined;
  const isReader = node.task === 'read';
  const keys = isReader
    ? earlyItems(node.setting('keys')).flatMap((item) => earlyText(item) ?? [])
    : keysOf(node.setting('entries'));
  const recordOf = (key: string): Expression => {
    const name = nameOf(node, key);
    const text = new Call('get_secret', [name], node.setting(isReader ? 'keys' : 'entries').locate);
    return { key: name, value: isReader ? new Call('json_or_text', [text]) : text };
  };
  const logging = node.setting('logs_secrets');
  if (earlyBoolean(logging)) {
    context.warn(warning('ignored-property', 'Secrets are never logged.', logging.locate()));
  }
  const data = givenAttribute(mapOf(keys.map((key) => [key, recordOf(key)])));
  const resources = isReader ? [] : keys.map((key) => entryResource(instance, node, key));
  return { standsFor: node.standsFor, resources, attributes: new Map([['data', data]]) };
}

function keysOf(entries: Written): string[] {
  const map = opened(entries.value);
  const members = isExpressionMap(map) ? map : (peek(map) ?? {});
  if (isExpressionMap(members)) return Object.keys(members);
  if (!(members instanceof Unknown)) throw mistyped(entries, 'a map');
  if (!isLate(map)) return [];
  const message = 'entries cannot come from get_attribute or get_secret as a whole.';
  const hint = 'Name each secret, and give it the function as its value.';
  throw failure('unsupported-operation', message, { ...entries.locate(), hint });
}

function nameOf(node: UtilityNode, key: string): Expression {
  const { value: variant } = node.setting('variant');
  return isEmpty(variant) ? key : joined(key, node.setting('separator').value ?? '__', variant);
}

function entryResource(instance: Instance, node: UtilityNode, key: string): MappedResource {
  const entry = inside(node.setting('entries'), key);
  const name = nameOf(node, key);
  return resourceOf(instance, {
    type: secretType,
    part: key,
    inputs: {
      value: concealExpression(entry.value),
      secrets: { value: name },
      if_exists: earlyBoolean(node.setting('update_if_exists')) ? 'overwrite' : 'refuse',
      keep: earlyBoolean(node.setting('do_not_delete')) ?? false,
    },
    sources: { value: [entry], secrets: [{ ...node.setting('variant'), locate: entry.locate }] },
    sensitive: [entry.value],
    writes: [{ name, path: ['value'] }],
  });
}
