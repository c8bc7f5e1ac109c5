import {
  Call,
  concealExpression,
  fromInput,
  inputsOf,
  isConstant,
  isExpressionList,
  isExpressionMap,
  mapOperands,
  operandsOf,
  partOf,
  referencesOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { plainTexts } from '../../model/redaction.js';
import type { Resource } from '../../model/resource.js';
import { conceal, reveal } from '../../model/secret.js';
import type { Shape } from '../../model/shape.js';
import { mapMembers } from '../../model/value.js';

/** Providers often leave their own credentials unmarked, since Terraform never stores them. */
const credentialName =
  /(secret|password|passphrase|token|credentials|(secret|api|private|client)_key)$/;

/** Conceals whatever is written into a sensitive field, and adds it to `sensitive`. */
export function concealSensitive(
  fields: ExpressionMap,
  shape: Shape,
  kind: 'properties' | 'settings',
  sensitive: Expression[],
): ExpressionMap {
  const isSensitive = (name: string, field: Shape): boolean =>
    field.sensitive ||
    (kind === 'settings' && field.type === 'string' && credentialName.test(name));

  /** `labels` are the inputs that enclose the expression. */
  const visitFields = (
    map: ExpressionMap,
    owner: Shape,
    labels: readonly string[],
  ): ExpressionMap =>
    mapMembers(map, (expression, name) => {
      const field = owner.fields?.get(name);
      if (!field || expression === null) return expression;
      if (!isSensitive(name, field)) return visit(expression, field, labels, isKeyed(field));
      sensitive.push(expression, ...labels.map((input) => fromInput(input, null)));
      return concealExpression(expression);
    });

  const visit = (
    expression: Expression,
    field: Shape,
    labels: readonly string[],
    keyed: boolean,
  ): Expression => {
    if (!field.fields) return expression;
    if (expression instanceof Call && expression.name === 'input') {
      const enclosing = [...labels, ...inputsOf(expression).slice(0, 1)];
      return mapOperands(expression, (operand) => visit(operand, field, enclosing, keyed));
    }
    if (isExpressionMap(expression) && !keyed) return visitFields(expression, field, labels);
    const isMerge = expression instanceof Call && expression.name === 'merge';
    if (!isMerge && !isExpressionList(expression) && !isExpressionMap(expression))
      return expression;
    return mapOperands(expression, (operand) => visit(operand, field, labels, isMerge && keyed));
  };
  return visitFields(fields, shape, []);
}

/** Conceals each text in `fields` that the blueprint spells out in one of the `sensitive` parts. */
export function concealLiterals(
  fields: ExpressionMap,
  sensitive: readonly Expression[],
): ExpressionMap {
  return mapMembers(fields, literalConcealer(sensitive));
}

/** The same, for many expressions. */
export function literalConcealer(
  sensitive: readonly Expression[],
): (expression: Expression) => Expression {
  const textsOf = (expression: Expression): string[] => {
    if (isConstant(expression)) return plainTexts(reveal(expression).value);
    return expression instanceof Call ? [] : operandsOf(expression).flatMap(textsOf);
  };
  const texts = new Set(sensitive.flatMap(textsOf));
  const hide = (expression: Expression): Expression => {
    if (expression instanceof Call && expression.name !== 'merge') return expression;
    return typeof expression === 'string' && texts.has(expression)
      ? conceal(expression)
      : mapOperands(expression, hide);
  };
  return texts.size === 0 ? (expression) => expression : hide;
}

/** Whether the field is a map of objects, and not one object. */
function isKeyed({ type }: Shape): boolean {
  return typeof type !== 'string' && type[0] === 'map';
}

/** The deployment inputs that sensitive fields are made from, also by way of another resource's inputs. */
export function feedersOf(
  sensitive: readonly Expression[],
  resources: ReadonlyMap<string, Resource>,
): Set<string> {
  const found = [...sensitive];
  const followed = new Set<string>();
  for (const expression of found) {
    for (const { address, path } of referencesOf(expression)) {
      const key = JSON.stringify([address, path]);
      if (!followed.has(key))
        found.push(partOf('lookup', resources.get(address)?.inputs ?? {}, path));
      followed.add(key);
    }
  }
  return new Set(inputsOf(found));
}
