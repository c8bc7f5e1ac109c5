import type { Client } from 'ssh2';
import { failure, messageOf, TopoplanError } from '../../../model/diagnostic.js';
import { underTimeout, within } from '../deadline.js';
import type { Ending } from '../ending.js';
import type { Script } from '../site.js';
import { HostFolder } from './host-folder.js';
import { HostProcess } from './host-process.js';
import { openSession, type Session, type Sudo } from './session.js';
import { startCommands } from './start-commands.js';

export interface HostOptions {
  readonly sudo: Sudo | undefined;
  /** Where the private folder is made, if not in the host's temporary folder. */
  readonly baseFolder: string | undefined;
}

/** In seconds: to start the shells and copy the script, and to remove it. */
const [setUpTime, cleanUpTime] = [300, 10];

/**
 * A host as a site. Two shells run there as the script's user: one does the chores, and the other
 * runs the script. Closing the connection afterwards ends both.
 */
export async function runOnHost(
  script: Script,
  client: Client,
  { sudo, baseFolder }: HostOptions,
): Promise<Ending> {
  const open = (): Promise<Session> => openSession(client, sudo);
  const setUp = async (): Promise<[HostFolder, Session, string]> => {
    const folder = new HostFolder(await open(), open);
    const path = await folder.open(baseFolder);
    const launch = script.launchFrom(path);
    const [session] = await Promise.all([open(), folder.lay(launch.files)]);
    return [folder, session, startCommands(session, script, launch, path)];
  };
  const ready = await within(setUpTime, setUp(), script.signal).catch((cause: unknown) => {
    if (script.signal.aborted) return undefined;
    if (cause instanceof TopoplanError) throw cause;
    const message = `${script.name} could not start on the host: ${messageOf(cause)}.`;
    throw failure('script-not-started', message, { cause });
  });
  if (!ready || script.signal.aborted) return { kind: 'cancelled' };

  const [folder, session, commands] = ready;
  const running = new HostProcess(session, script, folder);
  script.onStart();
  session.send(commands);
  try {
    return await underTimeout(script.timeout, script.signal, (signal) => running.ending(signal));
  } finally {
    // Where this fails the connection has gone, and the keeper removes the folder by itself.
    await within(cleanUpTime, folder.close()).catch(() => undefined);
  }
}
