tosca_definitions_version: cloudify_dsl_1_5

imports:
  - cloudify/types/types.yaml
  # Each resource of a Terraform provider can be a node type too:
  # - provider:hashicorp/random?version=~>3.6

inputs:
  greeting:
    type: string
    default: Hello from topoplan

node_templates:
  note:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create:
          implementation: scripts/create.sh
          inputs:
            greeting: { get_input: greeting }
        delete: scripts/delete.sh

outputs:
  path:
    value: { get_attribute: [note, path] }
