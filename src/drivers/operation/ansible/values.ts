import { isTemplate } from '../../../model/ansible.js';
import { formatJson } from '../../../model/json.js';
import { pythonText } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import {
  ExactNumber,
  isList,
  isMap,
  Literal,
  mapChildren,
  mapMembers,
  meaningOf,
  member,
  Unknown,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { membersOf } from '../object.js';

/** The meaning of a member, secret or not. Null where there is none. */
export function plainAt(map: ValueMap, key: string): Value {
  return meaningOf(reveal(member(map, key) ?? null).value);
}

/** Empty where it is unset or not yet known. */
export function textAt(map: ValueMap, key: string): string {
  const value = reveal(member(map, key) ?? null).value;
  return value === null || value instanceof Unknown ? '' : pythonText(value);
}

/** The known items of a list, and of lists within it. One text counts as a list of it. */
export function textsAt(map: ValueMap, key: string): string[] {
  const textsOf = (value: Value): string[] => {
    if (isList(value)) return value.flatMap(textsOf);
    return value === null || value === '' || value instanceof Unknown ? [] : [pythonText(value)];
  };
  return textsOf(plainAt(map, key));
}

export function isBlank(value: Value): boolean {
  const plain = reveal(value).value;
  const isHollow = (isMap(plain) || isList(plain)) && Object.keys(plain).length === 0;
  return plain === null || plain === '' || isHollow;
}

/** Merges maps at every depth. Anything else in `over` wins. */
export function overlaid(base: ValueMap, over: ValueMap): ValueMap {
  const merged = mapMembers(over, (value, key) => {
    const under = member(base, key) ?? null;
    const areMaps = isMap(reveal(under).value) && isMap(reveal(value).value);
    return areMaps ? overlaid(membersOf(under), membersOf(value)) : value;
  });
  return { ...base, ...merged };
}

/**
 * A file of variables. Ansible renders every text in one as a template, and so would run a
 * `lookup('pipe')` in an input. Its JSON has a mark for text that is to stay as it is.
 */
export function variablesJson(variables: Value, templates: readonly string[]): string {
  const trusted = new Set(templates);
  const marked = (value: Value): Value => {
    if (typeof value === 'string') {
      return isTemplate(value) && !trusted.has(value) ? { __ansible_unsafe: value } : value;
    }
    // JSON would make the version 5.0 into 5.
    const isFloat = value instanceof Literal && value.kind === 'float';
    if (isFloat && /\d/.test(pythonText(value))) return new ExactNumber(pythonText(value));
    return mapChildren(value, marked);
  };
  return formatJson(marked(reveal(variables).value));
}
