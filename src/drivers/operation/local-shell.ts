import { spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { failure, messageOf, systemCodeOf, type TopoplanError } from '../../model/diagnostic.js';
import type { ClusterDescription } from '../../model/fleet.js';
import { clusterVariables } from './cluster-variables.js';
import { serveCtx, type Answer } from './ctx-channel.js';
import { Fifo } from './fifo.js';
import type { Invocation } from './invocation.js';
import { awaitLeader, type Ending } from './process-group.js';
import { openWorkspace } from './workspace.js';

/** The surroundings of every script on this machine. */
export interface LocalShell {
  /** The variables that a script has before its inputs are added. */
  readonly environment: Readonly<Record<string, string>>;
  /** Where a script starts, unless `process.cwd` says otherwise. */
  readonly workingDirectory: string;
}

export interface Script {
  readonly name: string;
  readonly text: string;
  readonly invocation: Invocation;
  readonly cluster: ClusterDescription | undefined;
  /** In seconds. */
  readonly timeout: number | null;
  readonly signal: AbortSignal;
  readonly answer: Answer;
  onLine(line: string, stream: 'stdout' | 'stderr'): void;
  /** From here on the script may have had an effect. */
  onStart(): void;
}

const defaultPath = '/usr/local/bin:/usr/bin:/bin';

export function temporaryDirectoryOf(shell: LocalShell): string {
  return resolve(shell.environment['TMPDIR'] || tmpdir());
}

/** Runs a script once, and waits for it but not for what it leaves running. */
export async function runLocally(script: Script, shell: LocalShell): Promise<Ending> {
  const { invocation } = script;
  const cwd = resolve(shell.workingDirectory, invocation.cwd ?? '.');
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw failure('script-not-started', `${script.name} cannot run in ${cwd}: no such folder.`);
  }
  const basePath = shell.environment['PATH'] || defaultPath;
  const workspace = await openWorkspace(temporaryDirectoryOf(shell), script, basePath);
  const pipes: Fifo[] = [];
  const listen = (stream: 'stdout' | 'stderr'): number => {
    const pipe = new Fifo(join(workspace.folder, stream), (line) => script.onLine(line, stream));
    pipes.push(pipe);
    return pipe.writer;
  };

  try {
    if (script.signal.aborted) return { kind: 'cancelled' };
    const stdout = invocation.logStdout ? listen('stdout') : 'ignore';
    const loggedStderr = invocation.stderrToStdout ? stdout : listen('stderr');
    const outputs = [...pipes];
    const answer: Answer = (call) => {
      for (const output of outputs) output.catchUp();
      return script.answer(call);
    };
    pipes.unshift(serveCtx(workspace.folder, answer));

    const [command, ...args] = commandOf(script, workspace.script);
    const searchPath = invocation.variables.get('PATH') || basePath;
    const child = spawn(command, args, {
      cwd,
      env: {
        ...shell.environment,
        ...(script.cluster && clusterVariables(script.cluster, shell, workspace.folder)),
        ...Object.fromEntries(invocation.variables),
        PATH: workspace.commands + delimiter + searchPath,
      },
      detached: true,
      stdio: ['ignore', stdout, invocation.logStderr ? loggedStderr : 'ignore'],
    });
    if (child.pid !== undefined) script.onStart();
    return await awaitLeader(child, script.timeout, script.signal);
  } catch (thrown) {
    throw notStarted(script, thrown);
  } finally {
    try {
      for (const pipe of pipes) pipe.close();
    } finally {
      await workspace.close();
    }
  }
}

function commandOf({ text, invocation }: Script, path: string): [string, ...string[]] {
  const { commandPrefix, args } = invocation;
  const hasShebang = text.startsWith('#!');
  if (commandPrefix === '' && args.length === 0) return hasShebang ? [path] : ['/bin/sh', path];

  const secrets: string[] = [];
  const words = args.map((word) =>
    word.isSecret ? `"\${${secrets.push(word.text)}}"` : word.text,
  );
  const prefix = commandPrefix || (hasShebang ? '' : '/bin/sh');
  return ['/bin/sh', '-c', [prefix, '"$0"', ...words].join(' '), path, ...secrets];
}

const reasons = new Map([
  ['ENOENT', 'the interpreter that its first line names does not exist'],
  ['E2BIG', 'its inputs together are too long for an environment'],
  ['EACCES', 'permission was denied, as it is when TMPDIR is mounted noexec'],
]);

function notStarted(script: Script, cause: unknown): TopoplanError {
  const reason = reasons.get(systemCodeOf(cause) ?? '') ?? messageOf(cause);
  return failure('script-not-started', `${script.name} could not start: ${reason}.`, { cause });
}
