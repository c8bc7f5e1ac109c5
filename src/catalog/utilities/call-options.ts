import { anything, itemsOf, problemsIn, textOf, type Fields } from '../../model/calls/fields.js';
import { failure, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import {
  Call,
  isConstant,
  isExpressionList,
  isExpressionMap,
  partOf,
  unlabelled,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { membersOf } from '../../model/members.js';
import { conceal, isMarked, reveal } from '../../model/secret.js';
import { isList, isMap, mapMembers, mapOf, Secret, unknown } from '../../model/value.js';
import type { Value } from '../../model/value.js';

/** The inputs that Cloudify's plugin takes on any of its tasks. Each operation runs once anyway. */
export const rerunFields: Fields = { force_rerun: anything };

/** The members of a map, if its keys are in sight. Null and empty text count as an empty one. */
export function membersIn(expression: Expression = null): ExpressionMap | undefined {
  const inner = unlabelled(expression);
  return inner === null || inner === '' ? {} : membersOf(expression);
}

/** The items of a list that is in sight. The plugin's own default for one is an empty map. */
export function itemsIn(expression: Expression = null): readonly Expression[] | undefined {
  const inner = unlabelled(expression);
  if (isExpressionList(inner))
    return inner.map((_, index) => partOf('lookup', expression, [index]));
  const content = inner instanceof Secret ? reveal(inner).value : null;
  if (isList(content)) return content.map((it) => conceal(it));
  return isBlank(inner) ? [] : undefined;
}

export function isBlank(expression: Expression = null): boolean {
  const value = knownPartOf(expression);
  return (
    value === null ||
    value === '' ||
    ((isList(value) || isMap(value)) && Object.keys(value).length === 0)
  );
}

/** With an unknown in the place of all that is still to be worked out. */
export function knownPartOf(expression: Expression = null): Value {
  const known = (part: Expression): Value => {
    if (isExpressionList(part)) return part.map(known);
    if (isExpressionMap(part)) return mapMembers(part, known);
    return isConstant(part) ? part : unknown;
  };
  return known(fold(expression));
}

/** Lays maps of options over each other. Of one that only apply can tell, each field is looked up. */
export function overlaid(
  layers: readonly (Expression | undefined)[],
  fields: Fields,
): ExpressionMap {
  const options = new Map<string, Expression>();
  for (const layer of layers) {
    const members = membersIn(layer);
    for (const [name, value] of Object.entries(members ?? {})) options.set(name, value);
    for (const name of members ? [] : Object.keys(fields)) {
      const found = partOf('lookup', layer ?? null, [name]);
      options.set(name, new Call('coalesce', [found, options.get(name) ?? null]));
    }
  }
  return mapOf(options);
}

/** The named options, and the others. */
export function divided(
  options: ExpressionMap,
  names: readonly string[],
): [ExpressionMap, ExpressionMap] {
  const entries = Object.entries(options);
  return [
    mapOf(entries.filter(([name]) => names.includes(name))),
    mapOf(entries.filter(([name]) => !names.includes(name))),
  ];
}

export function checked(options: ExpressionMap, fields: Fields, owner: string): Diagnostic[] {
  const problems = problemsIn(
    mapMembers(options, (it) => knownPartOf(it)),
    fields,
    owner,
  );
  return problems.map((problem) => ({ ...problem, path: undefined }));
}

export function refuseAll(problems: readonly Diagnostic[]): void {
  if (problems.length > 0) throw new TopoplanError(problems);
}

export function notInSight(subject: string): TopoplanError {
  return failure('unsupported-operation', `${subject} must be known before apply.`, {
    hint: 'Give it in the blueprint or in an input, and not by an attribute or a secret.',
  });
}

/** For `Task.runsOn`: the addresses, if the plan may show them. */
export function describeHosts(hosts: Expression | undefined, otherwise: string): string {
  const folded = fold(hosts ?? null);
  if (!isConstant(folded) || isMarked(folded)) return otherwise;
  return (
    itemsOf(folded)
      .map((it) => textOf(it))
      .join(' or ') || otherwise
  );
}
