import { canonicalText } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import { secretTexts } from '../../../model/redaction.js';
import { conceal, concealAt, isMarked, reveal } from '../../../model/secret.js';
import { mapOf, unknown, type Value, type ValueMap } from '../../../model/value.js';
import { listAt } from '../objects/fields.js';
import { isLocal } from './inputs.js';
import { readValues } from './values.js';

const valueSources = ['values', 'set', 'flags'];

/**
 * The inputs without the chart's files, for which the value's digest stands. Each item that gives
 * one of the concealed `values` in the clear is concealed, and listed under `covered`.
 */
export function storedInputs(inputs: ValueMap, values: Value): ValueMap {
  const secrets = new Set(secretTexts(values));
  const givesSecret = (key: string, item: Value): boolean => {
    const given = readValues({ [key]: [item] }).merged;
    return secretTexts(conceal(given)).some((text) => secrets.has(text));
  };
  const covered = (secrets.size > 0 ? valueSources : []).flatMap((key) =>
    listAt(inputs, key).flatMap((item, index) => {
      const path = key === 'values' ? [key, index] : [key, index, 'value'];
      return !isMarked(valueAt(inputs, path) ?? null) && givesSecret(key, item) ? [path] : [];
    }),
  );
  const stored = concealAt(withoutFiles(inputs), covered);
  return covered.length === 0 ? stored : { ...stored, covered, secrets: conceal([...secrets]) };
}

/** Until the chart is rendered, nobody can tell which values end in a Secret. */
export function unrenderedInputs(inputs: ValueMap): ValueMap {
  return { ...withoutFiles(inputs), ...mapOf(valueSources.map((key) => [key, unknown])) };
}

/** Stored inputs as they were given, so that one held value does not make a whole file secret. */
export function uncovered(stored: ValueMap): ValueMap {
  const covered = new Set(listAt(stored, 'covered').map(canonicalText));
  const { value, paths } = reveal(stored);
  return concealAt(
    value,
    paths.filter((path) => !covered.has(canonicalText(path))),
  );
}

function withoutFiles(inputs: ValueMap): ValueMap {
  const others = Object.entries(inputs).filter(([key]) => key !== 'chart_files');
  return mapOf([...others, ['is_local', isLocal(inputs)]]);
}
