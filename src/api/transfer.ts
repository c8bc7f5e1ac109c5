import { writeDeployment } from '../formats/pulumi-writer.js';
import { replay } from '../state/replay.js';
import { withCommand } from './command.js';
import { authorOf } from './deployment.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';
import { storeOf } from './stores.js';

/** The text of a Pulumi version 3 deployment, with its secrets encrypted. */
export function stateExport(options: CommonOptions = {}): Promise<string> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const stored = await (await storeOf(command, project)).read(project.deployment);
    const folded = stored.entries.length === 0 ? stored.snapshot : undefined;
    const { state, cipher } = replay(stored, command.passphrase, folded !== undefined);
    return folded ?? writeDeployment(state, { ...authorOf(project), time: new Date(), cipher });
  });
}
