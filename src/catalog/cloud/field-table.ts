import { failure, TopoplanError } from '../../model/diagnostic.js';
import { sameValue } from '../../model/equality.js';
import { fold } from '../../model/evaluation.js';
import {
  Call,
  isExpressionList,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { formatPath } from '../../model/path.js';
import { isKnown, lift } from '../../model/secret.js';
import { mapOf, member, unknown, type Value } from '../../model/value.js';
import { isLate, opened, peek } from '../written/preview.js';
import type { Written } from '../written/written.js';
import { Fields } from './fields.js';

/** How the members of a map that a blueprint writes become a provider's attributes, by key. */
export type FieldTable = { readonly [key: string]: FieldRule };

/**
 * A name such as `root_block_device.iops` puts the value there, as it is. With `fields` the value is
 * a map or a list of maps, each of which that table turns into a block; with no `to`, the members of
 * the one map join those around it. Each block starts from `defaults`. `only` accepts the values
 * that are what happens anyway.
 */
export type FieldRule =
  | string
  | { readonly to: string; readonly convert: (value: Expression) => Expression }
  | { readonly to?: string; readonly fields: FieldTable; readonly defaults?: ExpressionMap }
  | { readonly only: readonly Value[] }
  | { readonly ignored: string }
  | { readonly refused: string };

/** Rules for the names that differ only in their case: `CidrBlock` is `cidr_block`. */
export function snakeCased(...rows: readonly string[]): FieldTable {
  const snake = (name: string): string =>
    name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
  return mapOf(rows.flatMap((row) => row.split(' ')).map((name) => [name, snake(name)]));
}

/** The attributes for the members that the table knows. The others are left for the caller. */
export function translate(fields: Fields, table: FieldTable): ExpressionMap {
  let attributes: ExpressionMap = {};
  for (const [key, rule] of Object.entries(table)) {
    const written = fields.written(key);
    if (fields.has(key)) attributes = joined(attributes, applyRule(fields, key, written, rule));
    else if (fields.isPartial) attributes = { ...mayBeSet(rule), ...attributes };
  }
  return attributes;
}

/** The same for a map that nothing else checks. `hint` is the way out for a member that is left. */
export function translateAll(fields: Fields, table: FieldTable, hint: string): ExpressionMap {
  const attributes = translate(fields, table);
  const leftovers = fields.leftovers(hint);
  if (leftovers.length > 0) throw new TopoplanError(leftovers);
  return attributes;
}

/** A missing input may hold the member, so what it would set is not known. */
function mayBeSet(rule: FieldRule): ExpressionMap {
  const to = typeof rule === 'string' ? rule : 'to' in rule ? rule.to : undefined;
  if (to !== undefined) return { [to.replace(/\..*/, '')]: unknown };
  const inner = typeof rule === 'object' && 'fields' in rule ? Object.values(rule.fields) : [];
  return inner.map(mayBeSet).reduce(joined, {});
}

function applyRule(fields: Fields, key: string, written: Written, rule: FieldRule): ExpressionMap {
  if (typeof rule === 'string') return placed(rule, written.value);
  if ('convert' in rule)
    return placed(
      rule.to,
      at(written, () => rule.convert(written.value)),
    );
  if ('fields' in rule) {
    if (rule.to === undefined) return translate(fields.nested(key), rule.fields);
    const block = (item: Fields): ExpressionMap => ({
      ...rule.defaults,
      ...translate(item, rule.fields),
    });
    return placed(rule.to, blocksOf(fields, key, written, block));
  }
  if ('ignored' in rule) return {};
  if ('refused' in rule) throw unsupported(written, rule.refused);
  const value = peek(written.value);
  const isAsUsual = isKnown(value)
    ? rule.only.some((it) => sameValue(it, value))
    : !isLate(written.value);
  if (isAsUsual) return {};
  throw unsupported(
    written,
    `It can only be ${rule.only.map((it) => JSON.stringify(it)).join(' or ')}.`,
  );
}

/** What only a later step can tell the shape of is translated then. */
function blocksOf(
  fields: Fields,
  key: string,
  written: Written,
  block: (item: Fields) => ExpressionMap,
): Expression {
  const container = opened(written.value);
  if (isExpressionMap(container)) return block(fields.nested(key));
  const isPlain =
    isExpressionList(container) && container.every((item) => isExpressionMap(opened(item)));
  if (isPlain) return fields.items(key).map(block);
  const later = (value: Value): Value => {
    const holder = new Fields([
      { ...written, path: written.path.slice(0, -1), value: { [key]: value } },
    ]);
    const items = holder.items(key).map(block);
    const leftovers = holder.leftovers('Take it out.');
    if (leftovers.length > 0) throw new TopoplanError(leftovers);
    return fold(items) as Value;
  };
  return computed(later, written.value);
}

/**
 * A pure function of values that may be known only at apply. It sees no unknown and no secret, and
 * its result is as secret as they are. It cannot be stored, so it is for inputs and not attributes.
 * `True` and `010` reach it as literals, so it compares what `meaningOf` gives.
 */
export function computed(
  compute: (...values: Value[]) => Value,
  ...args: Expression[]
): Expression {
  return new Call('convert', args, undefined, (values) =>
    lift(values, (plain) => compute(...plain)),
  );
}

/** An error for a member whose effect cannot be had. */
export function unsupported({ path, locate }: Written, hint: string): TopoplanError {
  const name = formatPath(path.filter((step) => typeof step === 'string'));
  return failure('unsupported-field', `${name} is not supported.`, { ...locate(), hint });
}

/** Gives a conversion, and the mistakes that it finds now or later, the place of what it converts. */
function at({ locate }: Written, convert: () => Expression): Expression {
  try {
    const result = convert();
    const isUnplaced = result instanceof Call && result.compute && !result.locate;
    return isUnplaced ? new Call(result.name, result.args, locate, result.compute) : result;
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    throw new TopoplanError(thrown.diagnostics.map((found) => ({ ...locate(), ...found })));
  }
}

function placed(name: string, value: Expression): ExpressionMap {
  const [first = '', ...rest] = name.split('.');
  return { [first]: rest.length === 0 ? value : placed(rest.join('.'), value) };
}

/** Blocks of one name merge, and otherwise the later wins. */
export function joined(earlier: ExpressionMap, later: ExpressionMap): ExpressionMap {
  const merged = Object.entries(later).map(([name, value]) => {
    const other = member(earlier, name);
    const areBlocks = isExpressionMap(other) && isExpressionMap(value);
    return [name, areBlocks ? joined(other, value) : value] as const;
  });
  return { ...earlier, ...mapOf(merged) };
}
