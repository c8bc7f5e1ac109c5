import { resolve } from 'node:path';
import type { Analyzer, Surroundings } from '../analyzer.js';
import { settle, undeclaredProperties } from './configuration.js';
import { Gallery } from './gallery.js';
import { organization, packCommand } from './pack-command.js';
import { PackServer } from './pack-server.js';
import { Pack } from './pack.js';
import { configureRequest, readInfo } from './protocol.js';

/** Starts the `@pulumi/policy` pack in `folder`, which may be relative to the project's. */
export async function startPolicyPack(
  folder: string,
  surroundings: Surroundings,
): Promise<Analyzer> {
  const { directory, project, deployment, config, signal } = surroundings;
  const command = await packCommand(resolve(directory, folder), surroundings);
  signal.throwIfAborted();
  const server = new PackServer(command, surroundings);
  try {
    await server.call('Handshake', {});
    await server.call('ConfigureStack', { 1: deployment, 2: project, 3: organization, 4: true });
    const info = readInfo(await server.call('GetAnalyzerInfo', {}));
    const settings = await settle(info, config);
    for (const line of undeclaredProperties(info, settings)) surroundings.log(line, 'warning');
    if (info.supportsConfig) await server.call('Configure', configureRequest(settings));
    return new Pack(server, new Gallery({ project, deployment }), info, settings);
  } catch (thrown) {
    await server.close();
    throw thrown;
  }
}
