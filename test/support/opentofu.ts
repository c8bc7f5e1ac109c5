import { spawn } from 'node:child_process';
import { pluginDir, tofu } from './programs.js';
import { finished, Project, type PlanJson } from './project.js';

/** The same resources in HCL, planned and applied by the real OpenTofu with the same providers. */
export class OpenTofu {
  readonly project: Project;

  constructor(providers: readonly string[], configuration: string, environment = {}) {
    const required = providers.map(
      (name) => `${name} = { source = "registry.terraform.io/hashicorp/${name}" }`,
    );
    this.project = new Project({
      'main.tf': `terraform {\nrequired_providers {\n${required.join('\n')}\n}\n}\n${configuration}`,
      'cli.tfrc': `disable_checkpoint = true\nprovider_installation {\nfilesystem_mirror { path = "${pluginDir}" }\n}\n`,
    });
    Object.assign(this.project.environment, environment, {
      TF_CLI_CONFIG_FILE: this.project.path('cli.tfrc'),
    });
  }

  async run(...words: string[]): Promise<string> {
    const { folder: cwd, environment: env } = this.project;
    const { code, stdout, stderr } = await finished(
      spawn(tofu, words, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] }),
    );
    if (code !== 0) throw new Error(`tofu ${words.join(' ')} exited with ${code}:\n${stderr}`);
    return stdout;
  }

  /** Saves the plan in the file `plan`. */
  async plan(): Promise<PlanJson> {
    if (!this.project.has('.terraform')) await this.run('init');
    await this.run('plan', '-out=plan');
    return JSON.parse(await this.run('show', '-json', 'plan')) as PlanJson;
  }
}

/**
 * The parts of a plan on which two tools must agree, with `replace_paths` in one order. Each tool
 * has made objects of its own, so `rename` gives their generated ids a common spelling.
 */
export function comparable(
  plan: PlanJson,
  rename: (text: string) => string = (text) => text,
): unknown {
  const changes = plan.resource_changes.map(({ change, ...rest }) => {
    const paths = change.replace_paths?.map((path) => JSON.stringify(path)).toSorted();
    return { ...rest, change: { ...change, replace_paths: paths } };
  });
  const { output_changes, planned_values } = plan;
  const sorted = changes.toSorted((a, b) => a.address.localeCompare(b.address));
  return JSON.parse(
    rename(
      JSON.stringify({ resource_changes: sorted, output_changes, outputs: planned_values.outputs }),
    ),
  );
}
