tosca_definitions_version: cloudify_dsl_1_5
imports:
  - cloudify/types/types.yaml

inputs:
  address: { type: string }
  port: { type: integer }
  user: { type: string }
  key: { type: string }
  name: { type: string }

node_templates:
  host:
    type: cloudify.nodes.Compute
    properties:
      ip: { get_input: address }
      agent_config:
        user: { get_input: user }
        port: { get_input: port }
        key: { get_input: key }

  page:
    type: cloudify.nodes.ApplicationModule
    interfaces:
      cloudify.interfaces.lifecycle:
        create:
          implementation: scripts/create.sh
          inputs: { name: { get_input: name } }
        delete: scripts/delete.sh
    relationships:
      - { type: cloudify.relationships.contained_in, target: host }

capabilities:
  page:
    value: { get_attribute: [page, path] }
