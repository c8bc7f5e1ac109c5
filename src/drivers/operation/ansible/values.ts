import { isTemplate } from '../../../model/ansible.js';
import { formatJson } from '../../../model/json.js';
import { pythonText } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import {
  ExactNumber,
  isMap,
  Literal,
  mapChildren,
  mapMembers,
  member,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { membersOf } from '../fields.js';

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
