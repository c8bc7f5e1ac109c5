import type { ResourceObject } from '../model/driver.js';
import { sameValue } from '../model/equality.js';
import { startsWithPath, valueAt, type Path } from '../model/path.js';
import { plainTexts, secretTexts, spellingsOf } from '../model/redaction.js';
import { conceal, concealAt, isNull, reveal } from '../model/secret.js';
import { isMap, mapChildren, mapMembers, type Value, type ValueMap } from '../model/value.js';

/**
 * Conceals wherever an object repeats a secret from its inputs or from what else the driver was
 * `told`. Text that the inputs also give openly is no echo.
 */
export function concealEchoes(object: ResourceObject, told: Value): ResourceObject {
  const given = secretTexts([object.inputs, told]);
  if (given.length === 0) return object;
  const written = plainTexts(object.inputs);
  const secrets = new Set(given.filter((secret) => !written.some((text) => text.includes(secret))));
  const spellings = [...secrets].flatMap(spellingsOf);
  const repeats = (text: string): boolean =>
    secrets.has(text) || spellings.some((secret) => text.includes(secret));

  const hide = (value: Value): Value => {
    if (isMap(value) && Object.keys(value).some(repeats)) return conceal(value);
    const changed = mapChildren(value, hide);
    return changed === value && plainTexts(value).some(repeats) ? conceal(value) : changed;
  };
  return { ...object, value: mapMembers(object.value, hide), memo: mapMembers(object.memo, hide) };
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
