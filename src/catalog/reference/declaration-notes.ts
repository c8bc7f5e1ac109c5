import { mapMembers } from '../../model/value.js';
import type { Note, Notes } from './form-schema.js';
import { orFunction } from './function-schema.js';
import { ref, suggested, type JsonSchema } from './json-schema.js';

const number = orFunction(['integer', 'float']);
const text = orFunction(['string']);
const list = orFunction(['list']);

const constraints: { readonly [name: string]: readonly [string, JsonSchema] } = {
  equal: ['The value is this number.', number],
  greater_than: ['The value is above this number.', number],
  greater_or_equal: ['The value is at least this number.', number],
  less_than: ['The value is below this number.', number],
  less_or_equal: ['The value is at most this number.', number],
  length: ['The string, list or map has this length.', number],
  min_length: ['The string, list or map has at least this length.', number],
  max_length: ['The string, list or map has at most this length.', number],
  in_range: ['The value is within [least, most].', { ...list, minItems: 2, maxItems: 2 }],
  valid_values: ['The value is one of these.', list],
  pattern: ['The value starts with a match of this Python regular expression.', text],
  filter_id: ["A filter on Cloudify's manager. Not checked.", text],
  deployment_id: ["A deployment on Cloudify's manager. Not checked.", text],
  labels: ["Labels on Cloudify's manager. Not checked.", list],
  tenants: ["Tenants on Cloudify's manager. Not checked.", list],
  name_pattern: ["Names on Cloudify's manager. Not checked.", { type: 'object' }],
  error_message: ['What to say when the constraint does not hold.', {}],
};

export const constraintSchema: JsonSchema = {
  minProperties: 1,
  properties: mapMembers(constraints, ([description, schema]) => ({ description, ...schema })),
  additionalProperties: false,
};

export const description = 'What this is for.';

/** The keys that declare a property, an input or a parameter. */
export const declarationNotes: Notes = {
  type: {
    text: 'A primitive type or a data type. "string" takes any value.',
    rule: suggested('primitiveTypeName', 'dataTypeName'),
  },
  default: { text: 'The value when none is given.', rule: ref('uncheckedValue') },
  description,
  required: 'Whether there must be a value. Default: true.',
  item_type: {
    text: "The primitive type of a list's items.",
    rule: suggested('primitiveTypeName'),
  },
  constraints: { text: 'What the value must satisfy.', rule: { items: ref('constraint') } },
  display_label: 'The name to show in a form.',
  hidden: 'Whether the value is secret. A hidden input needs a default, or required: false.',
  display: { text: 'How a form shows a textarea.', fields: { rows: 'Its height in lines.' } },
};

export const executor: Note = {
  text: "Where operations run: on this machine, or on the node's host.",
  rule: { enum: ['central_deployment_agent', 'host_agent', null] },
};

export const operationNotes: Notes = {
  implementation: "A script's path from the main blueprint, a script's text, or a plugin's task.",
  inputs: { text: 'The inputs of the operation, each declared.', fields: declarationNotes },
  executor,
  max_retries: {
    text: 'How often to try again after a failure. -1: no limit.',
    rule: { minimum: -1 },
  },
  retry_interval: { text: 'Seconds between tries.', rule: { minimum: 0 } },
  timeout: { text: 'Seconds that one try may take.', rule: { minimum: 0 } },
  timeout_recoverable: 'Whether to try again after a timeout.',
};

const properties: Note = {
  text: 'The properties that this type adds or redeclares.',
  fields: declarationNotes,
};

const parent = (names: string): Note => ({
  text: 'The type that this one inherits from.',
  rule: suggested(names),
});

const interfaces = (text: string, names: string): Note => ({
  text,
  rule: ref(names),
  fields: operationNotes,
});

/** The sections that declare types. */
export const typeSectionNotes: Notes = {
  data_types: {
    text: 'Named structures for properties and inputs.',
    fields: {
      derived_from: parent('dataTypeName'),
      properties,
      description,
      version: "The type's version.",
    },
  },
  node_types: {
    text: "The blueprint's own types of node.",
    fields: {
      derived_from: parent('nodeTypeName'),
      properties,
      runtime_properties: { text: 'The attributes that operations set.', fields: declarationNotes },
      interfaces: interfaces('Operations, by interface and name.', 'nodeOperationNames'),
    },
  },
  relationships: {
    text: "The blueprint's own types of relationship.",
    fields: {
      derived_from: parent('relationshipTypeName'),
      properties,
      source_interfaces: interfaces('Operations on the source.', 'relationshipOperationNames'),
      target_interfaces: interfaces('Operations on the target.', 'relationshipOperationNames'),
    },
  },
  policy_types: {
    text: "Types of policy for Cloudify's monitoring. They have no effect.",
    fields: { source: "The policy's code.", properties },
  },
  policy_triggers: {
    text: "Actions for Cloudify's monitoring. They have no effect.",
    fields: {
      source: "The trigger's code.",
      parameters: { text: 'What the trigger takes.', fields: declarationNotes },
    },
  },
};
