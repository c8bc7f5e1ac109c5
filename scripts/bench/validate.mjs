// Times `topoplan validate` on generated blueprints.
import { topoplan } from './contenders.mjs';
import { medians, report, runs } from './timing.mjs';

/** A node with properties, two functions, an operation and a relationship to an earlier node. */
function node(index) {
  const relationships = `    relationships:
      - type: cloudify.relationships.depends_on
        target: node${index >> 1}
`;
  return `  node${index}:
    type: Service
    properties:
      port: ${1024 + index}
      name: { concat: [{ get_input: prefix }, -${index}] }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: create.sh
${index > 0 ? relationships : ''}`;
}

function blueprint(count) {
  return `tosca_definitions_version: cloudify_dsl_1_5
imports: [cloudify/types/types.yaml]
inputs:
  prefix: { type: string, default: app }
node_types:
  Service:
    derived_from: cloudify.nodes.Root
    properties:
      port: { type: integer }
      name: { type: string }
node_templates:
${Array.from({ length: count }, (_, index) => node(index)).join('')}`;
}

export async function benchValidate(folder) {
  for (const count of [1_000, 10_000]) {
    const project = topoplan(folder, { 'blueprint.yaml': blueprint(count), 'create.sh': 'true\n' });
    const samples = [];
    for (let run = 0; run < runs; run++) samples.push(await project.run('validate'));
    report(`validate, ${count} nodes`, medians(samples));
  }
}
