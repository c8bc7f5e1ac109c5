import { error, failure, TopoplanError, type Locate } from '../../model/diagnostic.js';
import {
  Call,
  isExpressionList,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { formatPath, type Path } from '../../model/path.js';
import { suggest } from '../../model/suggestion.js';
import type { Instance } from '../../model/topology.js';
import { describeKind, isMap, mapMembers, member, Unknown, type Value } from '../../model/value.js';
import { isEmpty, isLate, opened, partAt, peek, preview } from './preview.js';

/** A property, an operation's input, or a part of either. */
export interface Written {
  readonly value: Expression;
  /** What a message calls it. */
  readonly path: Path;
  /** Takes a path into the value. */
  readonly locate: Locate;
}

export function propertyOf(instance: Instance, name: string): Written {
  return {
    value: member(instance.properties, name) ?? null,
    path: [name],
    locate: (rest = []) => instance.locate(['properties', name, ...rest]),
  };
}

export function inside({ value, path, locate }: Written, key: string): Written {
  return {
    value: partAt(value, key),
    path: [...path, key],
    locate: (rest = []) => locate([key, ...rest]),
  };
}

/** What must be settled before a plan can be made. It is unknown where an input is missing. */
function early(written: Written): Value {
  const value = peek(written.value);
  if (!(value instanceof Unknown) || !isLate(written.value)) return value;
  const message = `${formatPath(written.path)} cannot come from get_attribute or get_secret.`;
  const hint = 'It decides what there is to plan. Write it out, or use an input.';
  throw failure('unsupported-operation', message, { ...written.locate(), hint });
}

export function mistyped({ value, path, locate }: Written, expected: string): TopoplanError {
  const message = `${formatPath(path)} must be ${expected}, not ${describeKind(preview(value))}.`;
  return failure('invalid-property', message, locate());
}

/** Undefined where it is unset, or its input is missing. */
export function earlyBoolean(written: Written): boolean | undefined {
  const value = early(written);
  if (typeof value === 'boolean') return value;
  if (value === null || value instanceof Unknown) return undefined;
  throw mistyped(written, 'true or false');
}

/** Undefined where its input is missing. It may be shown, so it must not be secret. */
export function earlyText(written: Written): string | undefined {
  if (early(written) instanceof Unknown) return undefined;
  const text = preview(written.value);
  if (typeof text === 'string' && text !== '') return text;
  throw mistyped(written, 'text that is neither empty nor secret');
}

/** None where it is unset, or its input is missing. */
export function earlyItems(written: Written): Written[] {
  const list = opened(written.value);
  const items = isExpressionList(list) ? list : (early(written) ?? []);
  if (items instanceof Unknown) return [];
  if (!isExpressionList(items)) throw mistyped(written, 'a list');
  return items.map((value, index) => ({
    value: items === list ? value : new Call('select', [list, index]),
    path: [...written.path, index],
    locate: (rest = []) => written.locate([index, ...rest]),
  }));
}

/** Its members, or undefined where its input is missing. An unset one has none. */
export function earlyMap(written: Written): ExpressionMap | undefined {
  const map = opened(written.value);
  if (isExpressionMap(map)) return map;
  if (isEmpty(map)) return {};
  const value = early(written);
  if (value instanceof Unknown) return undefined;
  if (!isMap(value)) throw mistyped(written, 'a map');
  return mapMembers(value, (_, key) => new Call('select', [map, key]));
}

/** Refuses what is no map, and each member that is set and not among `known`. */
export function requireKeys(written: Written, known: readonly string[]): void {
  const map = opened(written.value);
  const members = isExpressionMap(map) ? map : (peek(map) ?? {});
  if (members instanceof Unknown) return;
  if (!isExpressionMap(members)) throw mistyped(written, 'a map');
  const problems = Object.keys(members)
    .filter((key) => !known.includes(key) && !isEmpty(members[key] ?? null))
    .map((key) => {
      const meant = suggest(key, known);
      const name = formatPath([...written.path, key]);
      const hint = meant ?? (known.length > 0 ? `It takes ${known.join(', ')}.` : 'Remove it.');
      const details = { ...written.locate([key]), hint };
      return meant
        ? error('unknown-property', `${name} does not exist.`, details)
        : error('unsupported-operation', `${name} is not supported.`, details);
    });
  if (problems.length > 0) throw new TopoplanError(problems);
}
