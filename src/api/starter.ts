/** The project that `init` writes. It needs no provider, server or account. */
export const starterFiles: ReadonlyMap<string, string> = new Map([
  [
    'blueprint.yaml',
    `tosca_definitions_version: cloudify_dsl_1_5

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
`,
  ],
  ['topoplan.yaml', '# Policy that every plan must pass.\nanalyzers: [baseline]\n'],
  [
    'scripts/create.sh',
    `#!/bin/sh
set -eu
path="$PWD/$(ctx instance id).txt"
printf '%s\\n' "$greeting" > "$path"
ctx instance runtime_properties path "$path"
`,
  ],
  [
    'scripts/delete.sh',
    `#!/bin/sh
set -eu
rm -f "$PWD/$(ctx instance id).txt"
`,
  ],
]);
