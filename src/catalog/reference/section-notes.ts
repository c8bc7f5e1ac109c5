import { declarationNotes, description, executor, typeSectionNotes } from './declaration-notes.js';
import type { Note, Notes } from './form-schema.js';
import { eachMember, ref, suggested } from './json-schema.js';
import { countNotes, templateNote } from './template-notes.js';

const plugins: Note = {
  text: 'The plugins whose tasks operations may name.',
  fields: {
    executor,
    source: 'Where the plugin is installed from.',
    install: 'Whether Cloudify installs it. Default: true.',
    install_arguments: 'Arguments for pip.',
    package_name: "The plugin's package.",
    package_version: "The package's version.",
    supported_platform: 'The platform that the package is built for.',
    distribution: 'The distribution that the package is built for.',
    distribution_version: "That distribution's version.",
    distribution_release: "That distribution's release.",
    properties_description: "What the plugin's properties are for.",
    properties: {
      text: 'The settings that an import of the plugin may give.',
      fields: { ...declarationNotes, value: "The setting's value." },
    },
  },
};

const workflows: Note = {
  text: 'Workflows, by name.',
  fields: {
    mapping: { text: "A plugin's task or a script's path.", mayBeElsewhere: true },
    parameters: { text: 'What the workflow takes.', fields: declarationNotes },
    is_cascading: 'Whether it also runs on Components.',
    availability_rules: {
      text: 'When the workflow may run.',
      fields: {
        available: 'Whether it may run at all.',
        node_instances_active: {
          text: 'How many instances must be active.',
          rule: { items: { enum: ['all', 'partial', 'none'] } },
        },
        node_types_required: 'The node types of which the deployment must have one.',
      },
    },
  },
};

const groups: Note = {
  text: 'Named sets of nodes, which a policy can scale as one.',
  fields: {
    members: { text: 'The names of nodes and groups.', rule: { minItems: 1 } },
    policies: {
      text: "Policies for Cloudify's monitoring. They have no effect.",
      fields: {
        type: 'The policy type.',
        properties: "Values for the policy type's properties.",
        triggers: {
          text: 'What the policy sets off.',
          fields: {
            type: 'The policy trigger.',
            parameters: "Values for the trigger's parameters.",
          },
        },
      },
    },
  },
};

const policies: Note = {
  text: 'Scaling policies, by name.',
  fields: {
    type: { text: 'The type of policy.', rule: { enum: ['cloudify.policies.scaling'] } },
    properties: { text: 'The numbers of instances of each target.', fields: countNotes },
    targets: { text: 'The groups that scale.', rule: { minItems: 1 } },
  },
};

const schedules: Note = {
  text: "Workflows that Cloudify's manager runs at set times. They have no effect.",
  fields: {
    workflow: 'The workflow to run.',
    execution_arguments: {
      text: 'How to run it.',
      fields: {
        force: 'Whether to run beside other executions.',
        is_dry_run: 'Whether to run no operations.',
        wait_after_fail: 'Seconds to wait for running operations after a failure.',
        allow_custom_parameters: 'Whether undeclared parameters are allowed.',
      },
    },
    workflow_parameters: "Values for the workflow's parameters.",
    since: 'The first time: "2030-01-31 22:00", "22:00" or "+2 days".',
    until: 'The last time, in the same form.',
    recurrence: 'The interval, such as "2 weeks".',
    timezone: 'The time zone of since and until.',
    weekdays: 'The days to run on: su, mo, tu, we, th, fr, sa.',
    count: 'How many times to run.',
    default_enabled: 'Whether the schedule starts enabled.',
    stop_after_fail: 'Whether a failure ends the schedule.',
    slip: 'Minutes by which a run may be late.',
  },
};

const results = (text: string): Note => ({
  text,
  fields: {
    description,
    value: { text: 'A value, with functions or without.', rule: ref('value') },
  },
});

/** Every top-level key of a blueprint. */
export const sectionNotes: Notes = {
  tosca_definitions_version: {
    text: 'The version of the language. The main file must have it.',
    rule: ref('version'),
  },
  description: 'What the blueprint deploys.',
  metadata: 'Anything about the blueprint. It has no effect.',
  imports: {
    text: 'Files, URLs, plugin:NAME, provider:NAMESPACE/TYPE and NAMESPACE--blueprint:ID. A map of one key gives a provider or plugin its settings.',
    rule: {
      items: {
        minProperties: 1,
        maxProperties: 1,
        ...eachMember({ type: ['object', 'null'], ...eachMember(ref('uncheckedValue')) }),
        ...suggested('importName'),
      },
    },
  },
  dsl_definitions: { text: 'A place for YAML anchors.', rule: ref('uncheckedValue') },
  inputs: { text: 'The values that each deployment gives.', fields: declarationNotes },
  plugins,
  ...typeSectionNotes,
  node_templates: templateNote,
  workflows,
  groups,
  policies,
  outputs: results('The values that a deployment shows.'),
  capabilities: results('The values that a deployment offers to others.'),
  labels: {
    text: "The deployment's labels, by key.",
    fields: {
      values: {
        text: 'Strings or functions.',
        rule: { items: { type: ['string', 'number', 'object'], allOf: [ref('uncheckedValue')] } },
      },
    },
  },
  blueprint_labels: {
    text: "The blueprint's labels, by key.",
    fields: { values: { text: 'Strings.', rule: { items: { type: ['string', 'number'] } } } },
  },
  resource_tags: {
    text: 'Tags for the cloud resources that plugins make.',
    rule: eachMember(ref('uncheckedValue')),
  },
  deployment_settings: {
    text: 'Settings for each deployment of the blueprint.',
    fields: {
      default_schedules: schedules,
      default_groups: "The deployment groups to join on Cloudify's manager.",
      id_template: "The pattern for a deployment's id on Cloudify's manager.",
      display_name: { text: "The deployment's name for people.", rule: ref('value') },
    },
  },
  imported_blueprints: "Written by Cloudify's manager into a blueprint that it has merged.",
  namespaces_mapping: "Written by Cloudify's manager into a blueprint that it has merged.",
};
