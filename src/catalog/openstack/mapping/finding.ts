import { formatInstance } from '../../../model/address.js';
import { failure } from '../../../model/diagnostic.js';
import {
  Call,
  unlabelled,
  type Expression,
  type ExpressionMap,
} from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isKnown } from '../../../model/secret.js';
import type { Value } from '../../../model/value.js';
import { ownerOf } from '../../cloud/attribute-owner.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { computed } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { peek } from '../../written/preview.js';
import { earlyText, type Written } from '../../written/written.js';

/**
 * The plugin tries a text as an id and then as a name. A data source takes one or the other, so
 * the text's form decides.
 */
export interface Finder {
  /** The data source. */
  readonly type: string;
  /** Its argument for an id, where it has one beside `name`. */
  readonly id?: string;
  /** The form of an id. Default: a UUID, or one of Keystone's hashes. */
  readonly idForm?: RegExp;
  readonly scope?: ExpressionMap;
  /**
   * Whether each plan asks again. Otherwise the first answer stands, as the plugin's does: a look-up
   * waits for any change to its node's targets, and what reads it may be replaced for that.
   */
  readonly isLive?: boolean;
}

type Form = 'id' | 'name';

const usualId = /^([\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}|[\da-f]{64})$/i;

function isId(value: Value, idForm = usualId): boolean {
  return idForm.test(pythonText(value));
}

/** Undefined where only a later step can tell. */
export function formOf(given: Expression, idForm?: RegExp): Form | undefined {
  const value = peek(given);
  if (!isKnown(value)) return undefined;
  return isId(value, idForm) ? 'id' : 'name';
}

/** The text where it has this form, and otherwise null. */
export function ifForm(form: Form, given: Expression, idForm?: RegExp): Expression {
  const known = formOf(given, idForm);
  if (known) return known === form ? given : null;
  return computed((value) => (isId(value, idForm) === (form === 'id') ? value : null), given);
}

/** Refuses a text of the other form, now or when it is known. */
export function requireForm(
  node: CloudNode,
  form: Form,
  given: Expression,
  message: string,
): Expression {
  const check = (value: Value): Value => {
    if (isId(value) === (form === 'id')) return value;
    throw failure(
      'unsupported-field',
      message,
      node.origins.get(given)?.() ?? node.instance.locate(),
    );
  };
  if (!formOf(given)) return computed(check, given);
  check(peek(given));
  return given;
}

/**
 * These data sources fill in arguments that their schemas do not call computed, so a look-up that
 * waits for apply has them as null. This makes them as unknown as its id.
 */
export function answered(lookUp: Handle): Handle {
  const pending = new Call('lookup', [{}, lookUp('id')]);
  return (...path) =>
    path[0] === 'id' ? lookUp(...path) : new Call('coalesce', [lookUp(...path), pending]);
}

/** Looks a name or an id up. For a data source that takes no id, the text is a name. */
export function find(node: CloudNode, finder: Finder, given: Expression, part?: string): Handle {
  const { type, id, idForm, scope, isLive } = finder;
  const question =
    id === undefined
      ? { name: given }
      : { [id]: ifForm('id', given, idForm), name: ifForm('name', given, idForm) };
  return answered(node.lookUp(type, { ...scope, ...question }, { part, isPinned: !isLive }));
}

export function idOf(node: CloudNode, finder: Finder, given: Expression, part: string): Expression {
  if (given === null || ownerOfId(given) || formOf(given, finder.idForm) === 'id') return given;
  return find(node, finder, given, part)('id');
}

export function nameOf(
  node: CloudNode,
  finder: Finder,
  given: Expression,
  part: string,
): Expression {
  if (given === null || formOf(given) === 'name') return given;
  return find(node, finder, given, part)('name');
}

/** The canonical text of the instance whose id a value is, if it is just that. */
export function ownerOfId(value: Expression): string | undefined {
  const call = unlabelled(value);
  const [owner, name] = call instanceof Call && call.name === 'attribute' ? call.args : [];
  return typeof owner === 'string' && (name === 'id' || name === 'external_id') ? owner : undefined;
}

export function isIdOf(value: Expression, { instance }: Neighbour): boolean {
  return ownerOfId(value) === formatInstance(instance.address);
}

/** For the part of a resource that is about what a name or an id stands for. */
export function partFor(node: CloudNode, written: Written): string {
  return ownerOf(node, written.value)?.address.node ?? earlyText(written) ?? written.path.join('/');
}
