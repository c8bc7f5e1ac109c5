import { blueprint, Project } from '../support/project.js';

/** A blueprint that imports the utilities plugin. `rest` starts with its node templates. */
export function utilities(rest: string, providers: readonly string[] = []): string {
  return blueprint(providers, `  - plugin:cloudify-utilities-plugin\nnode_templates:${rest}\n`);
}

export function projectWith(rest: string, files: Readonly<Record<string, string>> = {}): Project {
  return new Project({ 'blueprint.yaml': utilities(rest), ...files });
}

export async function secretNames(project: Project): Promise<string[]> {
  return (await project.json<{ name: string }[]>('secrets', 'list')).map(({ name }) => name);
}

/** What a plan that must fail says. */
export async function refusal(project: Project, ...words: string[]): Promise<string> {
  const { code, stderr } = await project.run('plan', ...words);
  if (code !== 1) throw new Error(`The plan exited with ${code}:\n${stderr}`);
  return stderr;
}

/** All outputs in the clear. */
export async function outputsOf(
  project: Project,
  ...words: string[]
): Promise<Record<string, string>> {
  type Outputs = Record<string, { value: string }>;
  const outputs = await project.json<Outputs>('output', '--show-sensitive', ...words);
  return Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value]));
}
