import { sameValue } from './equality.js';
import { Call, mapOperands, type Expression } from './expression.js';
import { isList, isMap, member, Unknown, type Value } from './value.js';

/**
 * A credential that each run obtains afresh. Whatever uses it gets `fresh`, and where a plan only
 * asks whether a script's inputs have changed, `steady` stands for it.
 */
export function renewed(fresh: Expression, steady: Expression): Expression {
  return new Call('renewed', [fresh, steady]);
}

/** Puts its steady stand-in, or else `instead`, in the place of each such credential. */
export function withoutRenewals(expression: Expression, instead?: Value): Expression {
  if (expression instanceof Call && expression.name === 'renewed') {
    return new Call('conceal', [instead ?? expression.args[1] ?? null]);
  }
  return mapOperands(expression, (operand) => withoutRenewals(operand, instead));
}

/** Whether a value is like an outline, wherever that is known. Both are revealed. */
export function fitsOutline(value: Value, outline: Value): boolean {
  if (outline instanceof Unknown) return true;
  if (isList(outline) && isList(value)) {
    return (
      outline.length === value.length &&
      outline.every((item, index) => fitsOutline(value[index] ?? null, item))
    );
  }
  if (!isMap(outline) || !isMap(value)) return sameValue(value, outline);
  return (
    sameValue(Object.keys(value).toSorted(), Object.keys(outline).toSorted()) &&
    Object.entries(outline).every(([key, item]) => fitsOutline(member(value, key) ?? null, item))
  );
}
