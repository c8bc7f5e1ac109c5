import { spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { failure, messageOf, systemCodeOf, type TopoplanError } from '../../model/diagnostic.js';
import type { ClusterDescription } from '../../model/fleet.js';
import { clusterVariables } from './cluster-variables.js';
import { serveCtx } from './ctx-channel.js';
import { underTimeout } from './deadline.js';
import type { Ending } from './ending.js';
import { Fifo } from './fifo.js';
import { awaitLeader } from './process-group.js';
import type { Disk, Launch, Script, Variables } from './site.js';
import { openWorkspace } from './workspace.js';

/** The surroundings of every script on this machine. */
export interface LocalShell {
  /** The variables that a script has before its inputs are added. */
  readonly environment: Variables;
  /** Where a script starts, unless `process.cwd` says otherwise. */
  readonly workingDirectory: string;
  /** The folder in which tasks keep what they download. Absent when topoplan is without one. */
  readonly downloads?: { readonly folder: string; readonly isOffline: boolean };
}

const defaultPath = '/usr/local/bin:/usr/bin:/bin';

export function temporaryDirectoryOf(shell: LocalShell): string {
  return resolve(shell.environment['TMPDIR'] || tmpdir());
}

export function searchPathOf(shell: LocalShell): string {
  return shell.environment['PATH'] || defaultPath;
}

/** This machine as a site. */
export async function runLocally(
  script: Script,
  shell: LocalShell,
  cluster?: ClusterDescription,
): Promise<Ending> {
  const cwd = resolve(shell.workingDirectory, script.cwd ?? '.');
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw failure('script-not-started', `${script.name} cannot run in ${cwd}: no such folder.`);
  }
  const basePath = searchPathOf(shell);
  const temporary = temporaryDirectoryOf(shell);
  const workspace = await openWorkspace(temporary, script, basePath);
  const { folder, launch } = workspace;
  const outputs: Fifo[] = [];
  const listen = (stream: 'stdout' | 'stderr'): number | 'ignore' => {
    if (script[stream] === 'discard') return 'ignore';
    const pipe = new Fifo(join(folder, stream), (line) => script.onLine(line, stream));
    outputs.push(pipe);
    return pipe.writer;
  };

  let stopServing: (() => Promise<void>) | undefined;
  try {
    if (script.signal.aborted) return { kind: 'cancelled' };
    const stdout = listen('stdout');
    const stderr = script.stderr === 'merge' ? stdout : listen('stderr');
    const disk = localDisk(temporary);
    stopServing = serveCtx(folder, (call) => {
      for (const output of outputs) output.catchUp();
      return script.answer(call, disk);
    });

    const [command, ...args] = launch.argv;
    const own = { ...shell.environment, ...(cluster && clusterVariables(cluster, shell, folder)) };
    const child = spawn(command, args, {
      cwd,
      env: environmentOf(launch, { ...own, PATH: basePath }),
      detached: true,
      stdio: ['ignore', stdout, stderr],
    });
    if (child.pid !== undefined) script.onStart();
    return await underTimeout(script.timeout, script.signal, (signal) =>
      awaitLeader(child, signal),
    );
  } catch (thrown) {
    throw notStarted(script, launch, thrown);
  } finally {
    try {
      await stopServing?.();
      for (const output of outputs) output.close();
    } finally {
      await workspace.close();
    }
  }
}

function environmentOf({ variables, searchPaths }: Launch, own: Variables): Variables {
  const extended = [...searchPaths].map(([name, first]): [string, string] => {
    const rest = variables.get(name) || own[name];
    return [name, rest ? first + delimiter + rest : first];
  });
  return { ...own, ...Object.fromEntries([...variables, ...extended]) };
}

function localDisk(temporary: string): Disk {
  return {
    makeTemporaryFolder: () => mkdtemp(join(temporary, 'topoplan-resource-')),
    makeFolder: async (path) => {
      await mkdir(path, { recursive: true });
    },
    writeFile: (path, content) => writeFile(path, content),
  };
}

const reasons = new Map([
  ['ENOENT', 'the interpreter that its first line names does not exist'],
  ['E2BIG', 'its inputs together are too long for an environment'],
  ['EACCES', 'permission was denied, as it is when TMPDIR is mounted noexec'],
]);

function notStarted(script: Script, { argv: [program] }: Launch, cause: unknown): TopoplanError {
  const code = systemCodeOf(cause) ?? '';
  const isAbsent = code === 'ENOENT' && !program.includes('/');
  const reason = isAbsent ? `${program} is not on PATH` : (reasons.get(code) ?? messageOf(cause));
  return failure('script-not-started', `${script.name} could not start: ${reason}.`, { cause });
}
