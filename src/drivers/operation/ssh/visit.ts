import { diagnosticsOf, TopoplanError } from '../../../model/diagnostic.js';
import type { Value } from '../../../model/value.js';
import { success, type Ending } from '../ending.js';
import { uninstalls } from '../lifecycle.js';
import type { Job } from '../runner.js';
import type { Script } from '../site.js';
import { connect, type Connection } from './connection.js';
import { runOnHost } from './host-site.js';
import { knownNameOf } from './login.js';
import type { SshOptions } from './options.js';
import { newHostPatience, patienceIn, uninstallPatience, waitVariable } from './patience.js';
import { withVariables } from './variables.js';

const goneVariable = 'TOPOPLAN_GONE_HOSTS';

interface Wishes {
  readonly usesSudo: boolean;
  readonly baseFolder: Value;
}

/** Connects to a job's host, runs its script there once, and disconnects. */
export async function visitHost(
  job: Job,
  script: Script,
  options: SshOptions,
  wishes: Wishes,
): Promise<Ending> {
  const { login, connectTimeout } = options;
  const isUninstall = uninstalls(job.step.key);
  const gone = (job.shell.environment[goneVariable] ?? '').toLowerCase().split(/[\s,]+/);
  const address = login.port === 22 ? knownNameOf(login) : `${login.host}:${login.port}`;
  if (isUninstall && gone.includes(address.toLowerCase())) {
    job.log(`skipping ${job.step.key}: ${goneVariable} says that ${address} is gone`, 'warning');
    return success;
  }

  const usual = isUninstall ? uninstallPatience : newHostPatience;
  const patience = { ...patienceIn(job.shell, usual), attempt: connectTimeout ?? usual.attempt };
  const connection = await connect(login, job, patience).catch((thrown: unknown) => {
    if (job.signal.aborted) return undefined;
    throw withHints(thrown, (code) => (isUninstall ? uninstallHints(code, address) : hints(code)));
  });
  if (!connection) return { kind: 'cancelled' };
  try {
    return await run(script, connection, options, wishes);
  } finally {
    connection.close();
  }
}

async function run(
  script: Script,
  { client }: Connection,
  { sudo, variables, commandTimeout = Infinity }: SshOptions,
  { usesSudo, baseFolder }: Wishes,
): Promise<Ending> {
  const isShorter = commandTimeout < (script.timeout || Infinity);
  const timeout = isShorter ? commandTimeout : script.timeout;
  const ending = await runOnHost(
    { ...withVariables(script, variables, 'under'), timeout },
    client,
    {
      sudo: usesSudo ? sudo : undefined,
      baseFolder: typeof baseFolder === 'string' && baseFolder !== '' ? baseFolder : undefined,
    },
  );
  if (ending.kind !== 'timeout' || !isShorter) return ending;
  return {
    kind: 'fault',
    reason: `passed its command_timeout of ${timeout} s`,
    isRecoverable: true,
  };
}

function hints(code: string): string[] {
  return code === 'ssh-unreachable' ? [`${waitVariable} sets how many seconds to wait.`] : [];
}

/** The address of a host that is gone may by now be another's, so any failure can mean that. */
function uninstallHints(code: string, address: string): string[] {
  const stale =
    'An uninstall uses the credentials of the last apply. If they have changed, apply first.';
  return [
    ...(code === 'ssh-denied' ? [stale] : []),
    `If the host is gone for good, run the command again with ${goneVariable}=${address} to skip its uninstall operations.`,
  ];
}

function withHints(thrown: unknown, hintsFor: (code: string) => string[]): TopoplanError {
  const diagnostics = diagnosticsOf(thrown).map((found) => {
    const hint = [found.hint ?? [], hintsFor(found.code)].flat().join('\n');
    return hint === '' ? found : { ...found, hint };
  });
  return new TopoplanError(diagnostics, { cause: thrown });
}
