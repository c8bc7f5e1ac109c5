// An app of ConfigMaps, as a project of ours and as manifests.
const namesOf = (count) => Array.from({ length: count }, (_, index) => `settings-${index}`);
const dataOf = (name) => `{ name: ${name}, mode: fast, greeting: Hello from the benchmark }`;

export function configMapManifests(count) {
  const documents = namesOf(count).map(
    (name) => `---
apiVersion: v1
kind: ConfigMap
metadata: { name: ${name} }
data: ${dataOf(name)}
`,
  );
  return documents.join('');
}

/** It is placed on all of `clusters`, each of which is some fields of a fleet's entry. */
export function configMapApp(count, clusters) {
  const nodes = namesOf(count).map(
    (name) => `  ${name}:
    type: cloudify.nodes.kubernetes.resources.ConfigMap
    properties:
      options: { namespace: { get_input: namespace } }
      definition:
        metadata: { name: ${name} }
        data: ${dataOf(name)}
`,
  );
  return {
    'blueprint.yaml': `tosca_definitions_version: cloudify_dsl_1_5
imports: [cloudify/types/types.yaml, plugin:cloudify-kubernetes-plugin]
inputs: { namespace: { type: string, default: default } }
groups: { app: { members: [${namesOf(count).join(', ')}] } }
node_templates:
${nodes.join('')}`,
    'fleet.yaml': `clusters:\n${clusters.map((it) => `  - { provider: p, labels: [all], ${it} }\n`).join('')}`,
    'placement.yaml':
      'spec: { app-name: app, allOf: [{ provider-name: p, cluster-label-name: all }] }',
    'topoplan.yaml': 'fleet: fleet.yaml\nplacement: placement.yaml\n',
  };
}
