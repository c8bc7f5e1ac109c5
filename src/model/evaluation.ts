import { failure, TopoplanError } from './diagnostic.js';
import {
  Call,
  isConstant,
  isExpressionList,
  isExpressionMap,
  mapOperands,
  Reference,
  type Expression,
  type ExpressionMap,
} from './expression.js';
import { pureFunctions, select } from './functions.js';
import { pythonText } from './python-text.js';
import { conceal, lift } from './secret.js';
import { secretJson } from './utility-functions.js';
import { mapMembers, unknown, type Value, type ValueMap } from './value.js';

/** What an expression can read. Either method throws a `TopoplanError` for what does not exist. */
export interface Scope {
  read(reference: Reference): Value;
  /** Undefined where secrets are not to be read, and count as unknown. */
  secret(name: string): string | undefined;
}

/** Works an expression out. A mistake throws a `TopoplanError` that points at the call. */
export function evaluate(expression: ExpressionMap, scope: Scope): ValueMap;
export function evaluate(expression: Expression, scope: Scope): Value;
export function evaluate(expression: Expression, scope: Scope): Value {
  if (expression instanceof Reference) return placed(expression, () => scope.read(expression));
  if (expression instanceof Call) {
    const args = expression.args.map((argument) => evaluate(argument, scope));
    if (expression.name !== 'get_secret') return applyPure(expression, args);
    return placed(expression, () => readSecret(args, scope));
  }
  if (isExpressionList(expression)) return expression.map((item) => evaluate(item, scope));
  if (isExpressionMap(expression)) return mapMembers(expression, (item) => evaluate(item, scope));
  return expression;
}

/** Works out every part that needs no scope, and leaves the rest. Input labels are dropped. */
export function fold(expression: ExpressionMap): ExpressionMap;
export function fold(expression: Expression): Expression;
export function fold(expression: Expression): Expression {
  const folded = mapOperands(expression, fold);
  if (!(folded instanceof Call)) return folded;
  if (folded.name === 'input') return folded.args[1] ?? null;
  const { args } = folded;
  return (folded.compute || pureFunctions.has(folded.name)) && args.every(isConstant)
    ? applyPure(folded, args)
    : folded;
}

function applyPure(call: Call, args: readonly Value[]): Value {
  return placed(call, () => {
    const compute = call.compute ?? pureFunctions.get(call.name);
    if (!compute) throw failure('unsupported-function', `${call.name} is not supported.`);
    return compute(args);
  });
}

/** With a path, the secret's text is read as JSON. */
function readSecret([name = null, ...path]: readonly Value[], scope: Scope): Value {
  const content = lift([name], ([plainName = null]) => {
    const text = scope.secret(pythonText(plainName));
    if (text === undefined) return unknown;
    return path.length === 0 ? text : secretJson(text, name);
  });
  return select(conceal(content), path);
}

/** Gives a mistake the place of the term, unless it has one. */
export function placed<T>(term: Call | Reference, compute: () => T): T {
  try {
    return compute();
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    const location = term.locate?.();
    throw new TopoplanError(thrown.diagnostics.map((found) => ({ ...location, ...found })));
  }
}
