import { Call, mapOperands, type Expression } from '../model/expression.js';

/**
 * A credential that each run obtains afresh. Whatever uses it gets `fresh`, and where a plan only
 * asks whether a script's inputs have changed, `steady` stands for it.
 */
export function renewed(fresh: Expression, steady: Expression): Expression {
  return new Call('renewed', [fresh, steady]);
}

export function withoutRenewals(expression: Expression): Expression {
  const isRenewed = expression instanceof Call && expression.name === 'renewed';
  return isRenewed
    ? new Call('conceal', expression.args.slice(1))
    : mapOperands(expression, withoutRenewals);
}
