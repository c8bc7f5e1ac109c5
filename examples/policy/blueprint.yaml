tosca_definitions_version: cloudify_dsl_1_5

description: >
  Two files in this folder, checked by the rules in policy/house.mjs. For a denial, run
  "topoplan plan -i mode=0666".

imports:
  - cloudify/types/types.yaml
  - provider:hashicorp/local?version=~>2.5

inputs:
  mode: { type: string, default: '0640' }

node_templates:
  settings:
    type: local_file
    properties:
      filename: out/settings.ini
      content: "colour = blue\n"
      file_permission: { get_input: mode }

  # It breaks a rule, and topoplan.yaml waives that.
  guestbook:
    type: local_file
    properties:
      filename: out/guestbook.txt
      content: "Sign here.\n"
      file_permission: '0666'
