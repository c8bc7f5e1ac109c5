import type { Locate } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import { isConstant, mapOperands, type Expression } from '../../model/expression.js';
import { membersOf } from '../../model/members.js';
import { isKnown, reveal } from '../../model/secret.js';
import { mapMembers } from '../../model/value.js';
import { limits } from '../../model/limits.js';
import { Report } from '../report.js';
import { Fragment } from '../syntax/fragment.js';
import { Conformer } from '../types/properties.js';
import { checkInputValue, type InputDeclaration } from './declaration.js';

/** What a Component gives an input of its blueprint. The parent has resolved its functions. */
export interface PassedInput {
  readonly name: string;
  readonly expression: Expression;
  readonly locate: Locate;
}

/** Checks as much of the value as is known now, and fills in the defaults of a data type. */
export function acceptPassed(
  { name, expression, locate }: PassedInput,
  declaration: InputDeclaration,
  conformer: Conformer,
  report: Report,
): Expression {
  const subject = { owner: `input "${name}"`, at: new Fragment(null, { locate: () => locate() }) };
  const plain = inTheClear(fold(expression));
  if (isConstant(plain) && isKnown(plain)) {
    checkInputValue(plain, declaration, subject, conformer, report);
  }
  conformer.value(plain, declaration.type, subject);
  if (typeof declaration.type !== 'object') return expression;
  const filler = new Conformer(new Report(), limits.defaults);
  return filler.value(opened(expression), declaration.type, subject);
}

function inTheClear(expression: Expression): Expression {
  return isConstant(expression) ? reveal(expression).value : mapOperands(expression, inTheClear);
}

/** With labels and secrecy moved down to the leaves, so that each map shows as one. */
function opened(expression: Expression): Expression {
  const members = membersOf(expression);
  return members ? mapMembers(members, (member) => opened(member)) : expression;
}
