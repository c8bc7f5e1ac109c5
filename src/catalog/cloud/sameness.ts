import { sameExpression } from '../../model/equality.js';
import { fold } from '../../model/evaluation.js';
import type { Expression } from '../../model/expression.js';

/** Whether two parts of a blueprint say the same, be they written out or given by an input. */
export function isSame(one: Expression, other: Expression): boolean {
  return sameExpression(fold(one), fold(other));
}
