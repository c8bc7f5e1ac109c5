import { expect } from 'vitest';
import { blueprint, type Project } from '../support/project.js';

/** A Component's template, on one line. `deployment` and `more` are members of flow maps. */
export function component(archive: string, deployment = '', more = ''): string {
  const config = `{ blueprint: { blueprint_archive: ${archive} }, deployment: { ${deployment} } }`;
  return `{ type: cloudify.nodes.Component, properties: { resource_config: ${config} }, ${more} }`;
}

export function after(target: string): string {
  return `relationships: [{ type: cloudify.relationships.depends_on, target: ${target} }]`;
}

/** Adds a line to the file `log`: the deployment, the node, the operation and the input `note`. */
export const logScript = `#!/bin/bash
echo "$(ctx deployment id) $(ctx node id 2>/dev/null || ctx source node id) $(ctx operation name | sed 's/.*\\.//')\${note:+ $note}" >> log
`;

/** Operations that run `log.sh`, as the members of an interface. */
export function logged(names: string, note = '""'): string {
  const operation = `{ implementation: log.sh, inputs: { note: ${note} } }`;
  const members = names.split(' ').map((name) => `${name}: ${operation}`);
  return `{ ${members.join(', ')} }`;
}

export function scripted(names: string, note?: string, more = ''): string {
  const interfaces = `{ cloudify.interfaces.lifecycle: ${logged(names, note)} }`;
  return `{ type: cloudify.nodes.Root, interfaces: ${interfaces}, ${more} }`;
}

/** Takes `seed`, and gives `name`, which only apply can tell. */
export const named = blueprint(
  ['random'],
  `inputs: { seed: { type: string, default: plain } }
node_templates:
  id: { type: random_id, properties: { byte_length: 4, prefix: { get_input: seed } } }
capabilities:
  name: { value: { get_attribute: [id, hex] } }
outputs:
  seed: { value: { get_input: seed } }
`,
);

/** Gives stderr of a command that must end with `code`. */
export async function refused(ours: Project, code: number, ...words: string[]): Promise<string> {
  const result = await ours.run(...words);
  expect(result).toMatchObject({ code });
  return result.stderr;
}
