import { Call, mapOperands, termsOf, type Expression } from '../../model/expression.js';

/**
 * Writes out as plain data each call that rests on one of the named functions, or on any function
 * when none is named. What is concealed stays so.
 */
export function spellOut(expression: Expression, names?: readonly string[]): Expression {
  const isNamed = (term: unknown): boolean =>
    term instanceof Call && (names?.includes(term.name) ?? true);
  if (!termsOf(expression).some(isNamed)) return expression;
  const spelt = mapOperands(expression, (operand) => spellOut(operand, names));
  if (!(spelt instanceof Call) || spelt.name === 'input' || spelt.name === 'conceal') return spelt;
  return { [spelt.name === 'attribute' ? 'get_attribute' : spelt.name]: spelt.args };
}
