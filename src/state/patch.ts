import { sameExpression } from '../model/equality.js';
import { isExpressionList, isExpressionMap, type Expression } from '../model/expression.js';
import { mapOf, member } from '../model/value.js';

/**
 * How a record differs from its last version. A node with many operations is recorded after each,
 * and writing it whole every time would make the journal grow with the square of their number.
 */
export type Patch =
  | { readonly set: Expression }
  /** A list's first `keep` items stay, and `add` takes the place of the rest. */
  | { readonly keep: number; readonly add: readonly Expression[] }
  /** A map's members change, or are added at its end. */
  | { readonly members: { readonly [key: string]: Patch } };

export function patchBetween(before: Expression | undefined, after: Expression): Patch {
  if (isExpressionList(before) && isExpressionList(after)) {
    const differing = after.findIndex((item, index) => !isSame(item, before[index]));
    const keep = differing < 0 ? after.length : differing;
    return { keep, add: after.slice(keep) };
  }
  if (!isExpressionMap(before) || !isExpressionMap(after) || !keepsKeys(before, after)) {
    return { set: after };
  }
  const changed = Object.entries<Expression>(after).flatMap(([key, item]) => {
    const old = member<Expression>(before, key);
    return isSame(item, old) ? [] : [[key, patchBetween(old, item)] as const];
  });
  return { members: mapOf(changed) };
}

export function patched(before: Expression | undefined, patch: Patch): Expression {
  if ('set' in patch) return patch.set;
  if ('keep' in patch) {
    return [...(isExpressionList(before) ? before.slice(0, patch.keep) : []), ...patch.add];
  }
  const map = isExpressionMap(before) ? before : {};
  const changed = Object.entries(patch.members).map(
    ([key, change]) => [key, patched(member<Expression>(map, key), change)] as const,
  );
  return { ...map, ...mapOf(changed) };
}

/** The order of a map's keys can be the order of operations, so it counts. */
function isSame(after: Expression, before: Expression | undefined): boolean {
  return sameExpression(after, before, { inOrder: true });
}

function keepsKeys(before: object, after: object): boolean {
  const keys = Object.keys(after);
  return Object.keys(before).every((key, index) => key === keys[index]);
}
