import { Call, concealExpression, type Expression } from '../../model/expression.js';
import { pythonText } from '../../model/python-text.js';
import { isList, type Value } from '../../model/value.js';
import { computed, type FieldRule } from './field-table.js';

/** The rule for a value that goes through a function, as `computed` applies it. */
export function converted(to: string, convert: (value: Value) => Value): FieldRule {
  return { to, convert: (value) => computed(convert, value) };
}

/** The rule for a credential, whatever the provider's schema calls it. */
export function concealed(to: string): FieldRule {
  return { to, convert: concealExpression };
}

/** A list as it is, one item in place of a list, or none for null. */
export function itemsOf(value: Value): readonly Value[] {
  if (value === null) return [];
  return isList(value) ? value : [value];
}

/** For a word that the service takes in either case, and the provider only in the lower. */
export function lowerCased(value: Expression): Expression {
  if (typeof value === 'string') return value.toLowerCase();
  return new Call('string_lower', [new Call('concat', [value])]);
}

/** For a URL or an ARN of which the provider wants the name. */
export function lastSegment(path: Expression): Expression {
  return computed((it) => pythonText(it).replace(/.*\//, ''), path);
}
