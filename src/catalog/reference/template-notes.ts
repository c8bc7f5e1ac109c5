import { operationNotes } from './declaration-notes.js';
import type { Note, Notes } from './form-schema.js';
import { orFunction } from './function-schema.js';
import { eachMember, ref, suggested, when } from './json-schema.js';

const values = eachMember(ref('value'));
const uncheckedValues = eachMember(ref('uncheckedValue'));

/** A setting in which a map can only be a function. */
const setting = (text: string, rule = {}): Note => ({
  text,
  rule: { ...rule, allOf: [ref('functionIfMap'), ref('value')] },
});

export const countNotes: Notes = {
  default_instances: setting('How many instances to make. Default: 1.', { minimum: 0 }),
  min_instances: setting('The fewest instances. Default: 0.', { minimum: 0 }),
  max_instances: {
    text: 'The most instances. Default: UNBOUNDED.',
    rule: { ...orFunction(['integer', 'null'], ['UNBOUNDED']), examples: ['UNBOUNDED'] },
  },
};

/** The parser drops an operation that neither names nor inherits an implementation, unread. */
const implemented = {
  required: ['implementation'],
  properties: { implementation: { type: 'string', minLength: 1 } },
};

const interfaces = (text: string, names: string): Note => ({
  text,
  rule: ref(names),
  fields: {
    ...operationNotes,
    inputs: {
      text: 'Values for the operation. A script gets each as an environment variable.',
      rule: uncheckedValues,
    },
  },
  fieldsRule: when(implemented, { properties: { inputs: values } }),
});

const relationships: Note = {
  text: 'The nodes that this one depends on, is connected to or is contained in.',
  fields: {
    type: { text: 'The type of relationship.', rule: suggested('relationshipTypeName') },
    target: 'The name of the other node.',
    properties: { text: "Values for the relationship type's properties.", rule: uncheckedValues },
    source_interfaces: interfaces('Operations on this node.', 'relationshipOperationNames'),
    target_interfaces: interfaces('Operations on the target.', 'relationshipOperationNames'),
  },
};

const lifecycle: Note = {
  text: "How the node's resources may change. An addition of topoplan's.",
  fields: {
    protect: setting('Whether to refuse a plan that deletes or replaces them.'),
    create_before_destroy: setting('Whether a replacement is made before the old one goes.'),
    ignore_changes: setting('Paths such as tags.Name whose changes are not planned, or "all".', {
      pattern: '^all$',
    }),
    renamed_from: setting("The node's former name, or a list of them."),
  },
};

/** A template that holds nothing but relationships adds them to its namesake in another file. */
const addsRelationships = { required: ['relationships'], maxProperties: 1 };

export const templateNote: Note = {
  text: 'The nodes of the topology, by name.',
  fields: {
    type: {
      text: "A built-in type, one of the blueprint's own, or a provider's, such as aws_vpc or data.aws_ami.",
      rule: suggested('nodeTypeName'),
      mayBeElsewhere: true,
    },
    properties: { text: "Values for the type's properties.", rule: values },
    interfaces: interfaces('Operations, by interface and name.', 'nodeOperationNames'),
    relationships,
    instances: {
      text: 'The older way to give a number of instances.',
      fields: { deploy: { text: 'How many instances to make.', rule: { minimum: 0 } } },
    },
    capabilities: {
      text: 'How the node scales.',
      fields: {
        scalable: {
          text: 'Makes several instances of the node.',
          fields: { properties: { text: 'The numbers of instances.', fields: countNotes } },
        },
      },
    },
    provider: {
      text: "This node's own provider settings. An addition of topoplan's.",
      rule: values,
    },
    lifecycle,
  },
  fieldsRule: when({ not: addsRelationships }, { required: ['type'] }),
};
