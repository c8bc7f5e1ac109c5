// Generated stacks of the real random provider's `random_id`. No two have the same inputs.

/** Each gives the node whose result a node takes as an input, if there is one. */
export const shapes = {
  flat: () => undefined,
  chain: (index) => (index > 0 ? index - 1 : undefined),
  hub: (index) => (index > 0 ? 0 : undefined),
};

export function blueprintOfIds(count, sourceOf = shapes.flat) {
  const nodes = Array.from({ length: count }, (_, index) => {
    const source = sourceOf(index);
    const keepers =
      source === undefined
        ? ''
        : `, keepers: { of: { get_attribute: [id-${Number(source)}, id] } }`;
    return `  id-${index}: { type: random_id, properties: { byte_length: 4, prefix: p${index}${keepers} } }\n`;
  });
  return `tosca_definitions_version: cloudify_dsl_1_5
imports: [provider:hashicorp/random]
node_templates:
${nodes.join('')}`;
}

/** The flat stack, as users of the peers would write it. */
export function hclOfIds(count) {
  return `resource "random_id" "id" {
  count       = ${count}
  byte_length = 4
  prefix      = "p\${count.index}"
}
`;
}
