import { mapMembers } from '../../model/value.js';
import { eachMember, ofKind, ref, when } from './json-schema.js';
import type { Definitions, JsonSchema, Kind } from './json-schema.js';

/** A value of one of these kinds or words, or a function in its place. */
export function orFunction(kinds: readonly Kind[], words?: readonly string[]): JsonSchema {
  if (kinds.includes('map')) return ofKind(kinds, words);
  return { ...ofKind([...kinds, 'map'], words), allOf: [ref('functionIfMap')] };
}

/** A list that starts with one item for each of `first`, and may go on with items like `rest`. */
function list(first: readonly JsonSchema[], rest?: JsonSchema, least = first.length): JsonSchema {
  return { type: 'array', items: first, minItems: least, additionalItems: rest ?? false };
}

const text = ref('textArgument');
const step = ref('step');
const integer = orFunction(['integer', 'null']);
const path = list([step, step], step);

function nameOr(other: JsonSchema): JsonSchema {
  return when({ type: 'array' }, other, text);
}

const functions: { readonly [name: string]: readonly [description: string, argument: JsonSchema] } =
  {
    get_input: ['An input: its name, or [name, key or index...].', nameOr(list([step], step))],
    get_property: ["A node's property: [node or SELF, property, key or index...].", path],
    get_attribute: ["A node's attribute: [node or SELF, attribute, key or index...].", path],
    get_attributes_list: ['An attribute of each instance: [node, attribute, key...].', path],
    get_attributes_dict: [
      'Attributes by instance id: [node, attribute or [attribute, key...]...].',
      list([step], orFunction(['string', 'boolean', 'list'])),
    ],
    get_secret: ['A secret: its name, or [name, key or index...].', nameOr(list([{}, {}], {}))],
    concat: ['Joins a list of values into one string.', { type: 'array' }],
    merge: [
      'Joins a list of maps, one level deep. Later keys win.',
      { type: 'array', items: { type: 'object' } },
    ],
    string_find: ['The index of a part, or -1: [string, part].', list([text, text])],
    string_replace: [
      'Replaces a part: [string, old, new] or [string, old, new, count].',
      list([text, text, text, integer], undefined, 3),
    ],
    string_split: [
      'Splits a string: [string, separator] or [string, separator, index].',
      list([text, text, integer], undefined, 2),
    ],
    string_lower: ['A string in lower case.', text],
    string_upper: ['A string in upper case.', text],
    get_capability: ["Another deployment's capability: [deployment, capability, key...].", path],
    get_group_capability: [
      "The capabilities of a group's deployments: [group, capability or a list, key...].",
      list([step, orFunction(['string', 'boolean', 'list'])], step),
    ],
    get_environment_capability: [
      "The parent deployment's capability: its name, or [name, key or index...].",
      nameOr(path),
    ],
    get_label: ["A label's values: its key, or [key, index].", nameOr(list([text, text]))],
    get_sys: ['[tenant, name], or [deployment, id, name, blueprint or owner].', path],
    get_consumers: [
      'The deployments that use this one: their ids, names or count.',
      { enum: ['ids', 'names', 'count'] },
    ],
  };

const names = Object.keys(functions);

/** Of two functions in one map the parser reads only the last, and a schema cannot see order. */
const namesOne: JsonSchema = { anyOf: [{ maxProperties: 1 }, { required: ['type'] }] };

/** Anything, with this definition for its items and members, and functions as completions. */
function holding(name: string): JsonSchema {
  return { items: ref(name), ...eachMember(ref(name)), allOf: [ref('functionNames')] };
}

/**
 * - `function` is a map whose only key, besides `type`, is a function's name.
 * - `value` is anything, with the arguments of each function in it checked.
 * - `uncheckedValue` is for the places where the parser does not look at functions.
 */
export const functionDefinitions: Definitions = {
  function: {
    type: 'object',
    minProperties: 1,
    maxProperties: 2,
    patternProperties: { [`^(?:type|${names.join('|')})$`]: {} },
    additionalProperties: false,
    not: { required: ['type'], maxProperties: 1 },
  },
  functionIfMap: when({ type: 'object' }, ref('function')),
  functionArguments: {
    properties: mapMembers(functions, ([description, argument]) => ({
      description,
      allOf: [argument, ref('value')],
    })),
  },
  textArgument: orFunction(['string']),
  step: orFunction(['string', 'boolean']),
  value: when(ref('function'), when(namesOne, ref('functionArguments')), holding('value')),
  functionNames: { properties: mapMembers(functions, ([description]) => ({ description })) },
  uncheckedValue: holding('uncheckedValue'),
};
