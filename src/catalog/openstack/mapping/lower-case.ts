import { Call, type Expression } from '../../../model/expression.js';

/** For a word that the plugin takes in either case, and the provider only in the lower. */
export function lowerCased(value: Expression): Expression {
  if (typeof value === 'string') return value.toLowerCase();
  return new Call('string_lower', [new Call('concat', [value])]);
}
