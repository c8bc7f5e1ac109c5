import type { ResourceObject } from '../model/driver.js';
import { sameValue } from '../model/equality.js';
import {
  concealExpression,
  isConstant,
  isExpressionMap,
  mapOperands,
  type Expression,
  type ExpressionMap,
} from '../model/expression.js';
import { startsWithPath, valueAt, type Path } from '../model/path.js';
import { plainTexts, secretTexts, shortestSecret, spellingsOf } from '../model/redaction.js';
import { conceal, concealAt, isNull, reveal } from '../model/secret.js';
import type { StoredResource } from '../model/state.js';
import { mapMembers, type Value, type ValueMap } from '../model/value.js';

/**
 * Conceals wherever an object repeats a secret from its inputs, from what else the driver was
 * `told`, or from its `settings`. A value that the inputs give openly is no echo. Nor is a
 * credential that is part of one, such as `test` beside a bucket named `test-logs`.
 */
export function concealEchoes(
  object: ResourceObject,
  told: Value,
  settings: Value = null,
): ResourceObject {
  const [given, credentials] = [secretTexts([object.inputs, told]), secretTexts(settings)];
  if (given.length + credentials.length === 0) return object;
  const open = plainTexts(object.inputs);
  const unshown = credentials.filter((secret) => !open.some((text) => text.includes(secret)));
  const hide = hider([...given, ...unshown], new Set(open));
  return { ...object, value: hide(object.value) as ValueMap, memo: hide(object.memo) as ValueMap };
}

/** A record as it would be had `planned`'s secrets been secret when it was made. */
export function concealNewSecrets(stored: StoredResource, planned: ResourceObject): StoredResource {
  const { inputs, value, memo } = stored.object;
  const hide = hider(
    secretTexts([planned.inputs, planned.value]),
    new Set(plainTexts(planned.inputs)),
  );
  const object = {
    ...stored.object,
    inputs: hide(concealAt(inputs, secretPaths(planned.inputs))) as ValueMap,
    value: hide(concealAt(value, secretPaths(planned.value))) as ValueMap,
    memo: mapMembers(memo, (note) => conceal(note)),
  };
  return { ...stored, object, late: hide(stored.late) };
}

/** Conceals each member, at any depth, that repeats one of the secrets. A short one counts as a word. */
function hider(
  secrets: readonly string[],
  open: ReadonlySet<string>,
): (map: ExpressionMap) => ExpressionMap {
  const unique = [...new Set(secrets)];
  const spellings = unique.flatMap(spellingsOf);
  const short = new Set(unique.filter(({ length }) => length < shortestSecret));
  const hasShort = (text: string): boolean =>
    short.size > 0 &&
    (short.has(text) || text.split(/[^\p{L}\p{N}]+/u).some((word) => short.has(word)));
  const repeats = (text: string): boolean =>
    !open.has(text) && (hasShort(text) || spellings.some((secret) => text.includes(secret)));
  const hide = (current: Expression): Expression => {
    if (isExpressionMap(current) && Object.keys(current).some(repeats))
      return concealExpression(current);
    const changed = mapOperands(current, hide);
    return changed === current && isConstant(current) && plainTexts(current).some(repeats)
      ? conceal(current)
      : changed;
  };
  return (map) => mapMembers<Expression, Expression>(map, hide);
}

/**
 * Keeps secret what was secret. After a refresh that holds for the whole path, whatever is there
 * now. After a plan or apply it holds for as long as the value is the same.
 */
export function keepSecrets(
  object: ResourceObject,
  prior: ResourceObject | null,
  where: 'always' | 'unchanged',
): ResourceObject {
  if (!prior) return object;
  const paths = secretPaths(prior.value).flatMap((path) => {
    // The items of a list that has changed may have moved, so the whole list is concealed.
    const firstIndex = path.findIndex((step) => typeof step === 'number');
    const whole = firstIndex < 0 ? path : path.slice(0, firstIndex);
    const isSame = sameValue(
      valueAt(prior.value, path) ?? null,
      valueAt(object.value, path) ?? null,
    );
    if (isSame) return [path];
    return where === 'always' ? [whole] : [];
  });
  return paths.length === 0 ? object : { ...object, value: concealAt(object.value, paths) };
}

/** Whether `after` conceals something that `before` shows. */
export function concealsMore(after: ValueMap, before: ValueMap): boolean {
  const hidden = reveal(before).paths;
  return secretPaths(after).some((path) => !hidden.some((other) => startsWithPath(path, other)));
}

function secretPaths(value: ValueMap): Path[] {
  return reveal(value).paths.filter((path) => !isNull(valueAt(value, path) ?? null));
}
