import { listOf, named, oneOf, orText, record, required, since, type Form } from './form.js';

const text = oneOf('string');
const flag = oneOf('boolean');
const integer = oneOf('integer');
const number = oneOf('integer', 'float');
const list = oneOf('list');
const map = oneOf('map');
const anything = oneOf('string', 'integer', 'float', 'boolean', 'list', 'map');

const propertyFields = {
  type: text,
  default: anything,
  description: text,
  required: since(2, flag),
};
const properties = named(record(propertyFields));

const parameterFields = {
  ...propertyFields,
  item_type: since(4, text),
  constraints: listOf(required(map)),
};

const input = record({
  ...parameterFields,
  display_label: since(3, text),
  hidden: since(3, flag),
  display: record({ rows: integer }),
});

function interfaces(inputs: Form): Form {
  const operation = record({
    implementation: text,
    inputs,
    executor: text,
    max_retries: since(1, integer),
    retry_interval: since(1, number),
    timeout: number,
    timeout_recoverable: flag,
  });
  return named(named(orText(operation)));
}
const typeInterfaces = interfaces(named(input));
const templateInterfaces = interfaces(map);

const counts = record({
  default_instances: oneOf('integer', 'map'),
  min_instances: oneOf('integer', 'map'),
  max_instances: oneOf('integer', 'string', 'map'),
});

export const templateRelationships = listOf(
  required(
    record({
      type: required(text),
      target: required(text),
      properties: map,
      source_interfaces: templateInterfaces,
      target_interfaces: templateInterfaces,
    }),
  ),
);

const nodeTemplate = record({
  type: required(text),
  properties: map,
  interfaces: templateInterfaces,
  relationships: templateRelationships,
  instances: record({ deploy: required(integer) }),
  capabilities: since(3, record({ scalable: record({ properties: counts }) })),
  provider: map,
  lifecycle: record({
    protect: oneOf('boolean', 'map'),
    create_before_destroy: oneOf('boolean', 'map'),
    ignore_changes: oneOf('list', 'string', 'map'),
    renamed_from: oneOf('string', 'list', 'map'),
  }),
});

const plugin = record({
  executor: required(text),
  source: text,
  install: flag,
  install_arguments: since(1, text),
  package_name: since(2, text),
  package_version: since(2, text),
  supported_platform: since(2, text),
  distribution: since(2, text),
  distribution_version: since(2, text),
  distribution_release: since(2, text),
  properties_description: since(5, text),
  properties: since(
    5,
    named(record({ description: text, type: text, display_label: text, value: anything })),
  ),
});

const workflow = record({
  mapping: required(text),
  parameters: named(record(parameterFields)),
  is_cascading: flag,
  availability_rules: since(
    4,
    record({ available: flag, node_instances_active: list, node_types_required: listOf(text) }),
  ),
});

const groupPolicy = record({
  type: required(text),
  properties: map,
  triggers: named(record({ type: required(text), parameters: map })),
});

const schedule = record({
  workflow: required(text),
  execution_arguments: record({
    force: flag,
    is_dry_run: flag,
    wait_after_fail: integer,
    allow_custom_parameters: flag,
  }),
  workflow_parameters: map,
  since: required(text),
  until: text,
  recurrence: text,
  timezone: text,
  weekdays: listOf(text),
  count: integer,
  default_enabled: flag,
  stop_after_fail: flag,
  slip: integer,
});

const output = record({ description: text, value: required(anything) });
const label = required(record({ values: required(list) }));

/** The sections in which each key declares something that has that name. */
export const namedSections = {
  inputs: named(input),
  plugins: named(required(plugin)),
  data_types: since(
    2,
    named(record({ derived_from: text, properties, description: text, version: text })),
  ),
  node_types: named(
    record({
      derived_from: text,
      properties,
      runtime_properties: properties,
      interfaces: typeInterfaces,
    }),
  ),
  relationships: named(
    record({
      derived_from: text,
      properties,
      source_interfaces: typeInterfaces,
      target_interfaces: typeInterfaces,
    }),
  ),
  node_templates: named(required(nodeTemplate)),
  workflows: named(required(orText(workflow))),
  groups: named(
    required(record({ members: required(listOf(required(text))), policies: named(groupPolicy) })),
  ),
  policies: since(
    3,
    named(
      required(
        record({
          type: required(text),
          properties: counts,
          targets: required(listOf(required(text))),
        }),
      ),
    ),
  ),
  policy_types: named(record({ source: required(text), properties })),
  policy_triggers: named(record({ source: required(text), parameters: properties })),
  outputs: named(output),
  capabilities: named(output),
  labels: named(label),
  blueprint_labels: named(label),
  resource_tags: since(3, named(anything)),
};

export type NamedSection = keyof typeof namedSections;

export const otherSections = {
  tosca_definitions_version: text,
  description: since(2, text),
  metadata: map,
  imports: listOf(required(oneOf('string', 'map'))),
  dsl_definitions: since(2, oneOf('map', 'list')),
  deployment_settings: record({
    default_schedules: named(required(schedule)),
    default_groups: list,
    id_template: text,
    display_name: oneOf('string', 'map'),
  }),
  // Cloudify's manager writes these two into the blueprints that it has merged.
  imported_blueprints: listOf(text),
  namespaces_mapping: named(text),
};

export type OtherSection = keyof typeof otherSections;
