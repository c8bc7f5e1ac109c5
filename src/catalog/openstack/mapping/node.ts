import { warning } from '../../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType, RefusedType } from '../../cloud/cloud-type.js';
import type { Fields } from '../../cloud/fields.js';
import { distinctTargets, type Neighbour } from '../../cloud/neighbour.js';
import {
  ignoreIfExternal,
  isExternal,
  isExternalTarget,
  requireSettledOwner,
} from '../../cloud/ownership.js';
import type { Written } from '../../written/written.js';
import { olderProperty, spellingsOf, type Kind } from './spellings.js';

/** By the last word of the name. */
export type OpenstackTypes = { readonly [name: string]: CloudType | RefusedType };

/** Its targets of a kind, each once, in declared order. */
export function related(source: CloudNode | Neighbour, ...kinds: readonly Kind[]): Neighbour[] {
  return distinctTargets(source.related(...kinds.flatMap(spellingsOf)));
}

/** An attribute of its one target of a kind, or null if it has none. */
export function implied(node: CloudNode, kind: Kind, attribute = 'id'): Expression {
  const [first, second] = related(node, kind);
  if (first && second) {
    const message = `This node can take one ${kind}, and is related to ${first.key} and ${second.key}.`;
    throw node.mistake(message, 'Take one relationship out, or write the id into its settings.');
  }
  return first?.attribute(attribute) ?? null;
}

export interface Link {
  readonly target: Neighbour;
  readonly inputs: Fields;
  /** Whether both ends exist already. The plugin then changes nothing. */
  readonly isGiven: boolean;
}

/** The relationships to a kind that run one of `tasks`. Their `unlink` may run one of `undoing`. */
export function linksTo(
  node: CloudNode,
  kind: Kind,
  tasks: readonly string[],
  undoing: readonly string[],
): Link[] {
  return node.related(...spellingsOf(kind)).flatMap((target) => {
    const bindings = node.bindings.claim([...tasks, ...undoing], target.relationship);
    for (const { name, inputs } of bindings) if (name === 'unlink') inputs.ignore(...inputs.keys);
    const made = bindings.find(({ name, task }) => name !== 'unlink' && tasks.includes(task));
    const isGiven = isExternal(node) && isExternalTarget(target);
    return made ? [{ target, inputs: made.inputs, isGiven }] : [];
  });
}

/** Release 3 of the plugin keeps `id`, and earlier ones `external_id`. */
export const byId: ImportId = ({ property }) => property('id') ?? property('external_id');

/**
 * For a resource with blocks that an import leaves empty or guesses at, and for want of which it
 * would be replaced or changed. The blueprint's stand in for them.
 */
export function byIdWith(...blocks: readonly string[]): ImportId {
  return async (adoptee) => ({
    ...Object.fromEntries(blocks.map((name) => [name, adoptee.inputs[name] ?? null])),
    id: await byId(adoptee),
  });
}

/** For an id of inputs between slashes, in which one that is unset keeps its place. */
export function byPath(...names: readonly string[]): ImportId {
  return ({ inputs }) => names.map((name) => pythonText(inputs[name] ?? '')).join('/');
}

/** The runtime properties that every type has, under the names of both generations. */
export function identityOf(word: string, id: Expression, name?: Expression): ExpressionMap {
  return {
    id,
    external_id: id,
    type: word,
    external_type: word,
    ...(name !== undefined && { name, external_name: name }),
  };
}

/** For a setting whose effect is left out, where nothing is lost by that. */
export function warnOfNoEffect(node: CloudNode, written: Written, hint: string): void {
  const message = `${written.path.at(-1)} has no effect.`;
  node.context.warn(warning('ignored-property', message, { ...written.locate(), hint }));
}

/** Reads what every type takes. */
export function settleShared(node: CloudNode): void {
  const { properties, bindings, instance } = node;
  requireSettledOwner(node);
  node.inputsOf('creation_validation');
  properties.ignore('resource_config', 'resource_id', 'use_compact_node');
  properties.ignore(olderProperty(instance) ?? 'resource_config');
  ignoreIfExternal(node);
  // The other operations are told again which resource is meant, and how long to wait for it.
  for (const { inputs } of bindings.all) {
    inputs.ignore('client_config', 'openstack_config', 'resource_id');
    inputs.ignore('start_retry_interval', 'status_attempts', 'status_timeout');
  }
}
