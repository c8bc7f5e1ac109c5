import { failure } from '../../../model/diagnostic.js';
import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, mapOf, type Value } from '../../../model/value.js';
import { computed, snakeCased, type FieldTable } from '../../cloud/field-table.js';

/** What the API takes for a list of texts: one text, numbers, or lists inside the list. */
export function textsIn(value: Value): string[] {
  if (isList(value)) return value.flatMap(textsIn);
  return value === null ? [] : [pythonText(value)];
}

export function texts(value: Expression): Expression {
  return computed(textsIn, value);
}

/** For ports and tags that narrow a rule. To pass over a null among them could leave it open to all. */
export function limitsIn(value: Value): string[] {
  if (!isList(value)) return textsIn(value);
  if (!value.includes(null)) return value.flatMap(limitsIn);
  throw failure('invalid-property', 'A list of ports or tags has an item that is null.', {
    hint: 'Give it a value. An empty list stands for all of them.',
  });
}

export function limits(value: Expression): Expression {
  return computed(limitsIn, value);
}

/** The API takes the name of a choice in either case, and the provider in one. */
export function upperCased(value: Expression): Expression {
  return computed((it) => pythonText(it).toUpperCase(), value);
}

/** For the types whose settings may also be spelled as `timeout_sec`, at their top level. */
export function inEitherCase(table: FieldTable): FieldTable {
  const aliases = Object.entries(table).flatMap(([key, rule]) => {
    const alias = snakeCased(key)[key];
    return typeof alias === 'string' ? [[alias, rule] as const] : [];
  });
  return { ...table, ...mapOf(aliases) };
}
