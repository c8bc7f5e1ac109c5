import { formatJson } from '../../../model/json.js';
import { decimalText } from '../../../model/number.js';
import { valueAt, type Path } from '../../../model/path.js';
import { isMarked, reveal } from '../../../model/secret.js';
import {
  ExactNumber,
  isList,
  isMap,
  mapChildren,
  member,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { formatAssigned, type Assignment } from './assignments.js';

/** Makes what is missing on the way, and fills the gaps in a list with nulls. */
export function assign(
  target: Value,
  [step, ...rest]: Path,
  change: (before: Value) => Value,
): Value {
  if (step === undefined) return change(target);
  if (typeof step === 'string') {
    const map = isMap(target) ? target : {};
    return { ...map, [step]: assign(member(map, step) ?? null, rest, change) };
  }
  const list = isList(target) ? target : [];
  return Array.from({ length: Math.max(list.length, step + 1) }, (_, index) =>
    index === step ? assign(list[index] ?? null, rest, change) : (list[index] ?? null),
  );
}

/** Helm merges files map by map, so a list in which an item is set is written whole. */
export function overlayOf(merged: Value, assigned: readonly Path[]): string {
  let overlay: Value = {};
  for (const path of assigned) {
    const firstIndex = path.findIndex((step) => typeof step === 'number');
    const whole = firstIndex < 0 ? path : path.slice(0, firstIndex);
    const value = valueAt(merged, whole);
    if (value !== undefined) overlay = assign(overlay, whole, () => printable(value));
  }
  // YAML forbids these characters, or takes them for line breaks, and JSON leaves them bare.
  return formatJson(overlay).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (bare) => `\\u${bare.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A template prints a float of a million or more as `1e+06`, so such a secret goes as text. */
function printable(value: Value): Value {
  if (isList(value) || isMap(value)) return mapChildren(value, printable);
  const plain = reveal(value).value;
  const text = isMarked(value) ? integerText(plain) : undefined;
  return text !== undefined && Math.abs(Number(text)) >= 1e6 ? text : plain;
}

/** The arguments that set the integers of an assignment again, unless they are secret. */
export function retype(merged: ValueMap, { path, value }: Assignment): string[] {
  const paths = isList(value) ? value.map((_, index) => [...path, index]) : [path];
  return paths.flatMap((leaf) => {
    const text = integerText(valueAt(merged, leaf) ?? null);
    return text === undefined ? [] : [`--set=${formatAssigned(leaf)}=${text}`];
  });
}

function integerText(value: Value): string | undefined {
  const text = typeof value === 'number' || value instanceof ExactNumber ? decimalText(value) : '';
  return /^-?\d+$/.test(text) ? text : undefined;
}
