import { join } from 'node:path';
import { formatJson } from '../../../model/json.js';
import { reveal } from '../../../model/secret.js';
import type { ApiServer } from '../connection/api-server.js';
import type { LiveObjects } from '../objects/live-objects.js';
import type { Chart } from './chart.js';
import type { Charts } from './charts.js';
import type { Caller, Helm, Version } from './helm.js';
import { releaseNameOf } from './inputs.js';
import type { ValueArguments } from './values.js';
import type { Environment, Workspace } from './workspace.js';

/** What releases in one cluster are made with. */
export interface Cluster {
  readonly server: ApiServer;
  readonly objects: LiveObjects;
  readonly helm: Helm;
  readonly charts: Charts;
}

/** Helm, aimed at one release's cluster and namespace. */
export interface AimedHelm {
  readonly version: Version;
  readonly workspace: Workspace;
  readonly run: (args: readonly string[], variables?: Environment) => Promise<string>;
}

export async function withHelm<T>(
  { server, helm }: Cluster,
  caller: Caller,
  work: (aimed: AimedHelm) => Promise<T>,
): Promise<T> {
  const { namespace } = releaseNameOf(caller.inputs);
  return helm.use(caller, async (workspace, version) => {
    await workspace.write('kubeconfig', formatJson(reveal(await server.kubeconfig()).value));
    const run: AimedHelm['run'] = (args, variables) =>
      workspace.run(args, { ...variables, HELM_NAMESPACE: namespace });
    return work({ version, workspace, run });
  });
}

/** Writes a chart and its values, and gives the arguments that name them. */
export async function stage(
  workspace: Workspace,
  chart: Chart,
  values: ValueArguments,
): Promise<string[]> {
  const root = chart.files.has('') ? 'chart.tgz' : 'chart';
  for (const [path, content] of chart.files) await workspace.write(join(root, path), content);
  const args = [`./${root}`];
  for (const [index, text] of values.files.entries()) {
    await workspace.write(`values-${index}.yaml`, text);
    args.push(`--values=values-${index}.yaml`);
  }
  return [...args, ...values.args];
}
