import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Value, ValueMap } from '../../../model/value.js';
import { withPrivateFolder } from '../../../plugin/private-folder.js';
import { delayOf } from '../deadline.js';
import type { Ending } from '../ending.js';
import { plainAt, textsAt } from '../fields.js';
import type { Job } from '../runner.js';
import { patienceIn } from '../ssh/patience.js';
import { findAnsible } from './installation.js';
import { serveKnownHosts, type KnownHosts } from './known-hosts.js';
import { runProgram } from './program.js';
import { takeRecord } from './runtime-properties.js';
import { environmentOf, stageFiles } from './setting.js';
import { writeSshPrograms } from './ssh-programs.js';
import { Stage } from './stage.js';
import { Transcript } from './transcript.js';

/** `ansible-playbook`, with one operation's inventory and variables. */
export interface Session {
  readonly stage: Stage;
  readonly playbook: string;
  /** Runs once, and hands over its standard output in place of logging it. */
  ask(words: readonly string[], onLine: (line: string) => void): Promise<Ending>;
  /** Runs until every host has been reached, or that is given up. */
  play(words: readonly string[]): Promise<{ ending: Ending; transcript: Transcript }>;
}

/** Ansible's exit code for hosts that it could not reach, and also for a playbook it cannot parse. */
const unreachableCode = 4;
const usualAttempts = 3;
const longestPause = 15;

export function withSession(
  job: Job,
  inputs: ValueMap,
  sources: Value,
  work: (session: Session) => Promise<Ending>,
): Promise<Ending> {
  return withPrivateFolder('ansible', async (folder) => {
    const ansible = await findAnsible(inputs, job.shell);
    const stage = new Stage(
      folder,
      job.files,
      job.shell.workingDirectory,
      textsAt(job.settings, 'templates'),
    );
    const playbook = await stage.playbookOf(inputs, job.signal);
    const files = stageFiles(job, inputs, sources, playbook, stage);
    const env = await environmentOf(job, inputs, ansible, stage);
    const socket = join(folder, 'hosts');
    const ssh = await writeSshPrograms(folder, socket, env);
    const hosts = await serveKnownHosts(socket, job);

    const ask: Session['ask'] = async (words, onLine) => {
      const ending = await runProgram(ansible, [...files, ...words], {
        cwd: dirname(playbook),
        env: { ...env, ...ssh.variables },
        signal: AbortSignal.any([job.signal, hosts.refused]),
        onLine: (line, stream) =>
          stream === 'stdout' ? onLine(line) : log(job, stage, line, 'warning'),
      });
      hosts.refused.throwIfAborted();
      return ending;
    };
    try {
      return await work({
        stage,
        playbook,
        ask,
        play: (words) => persist(job, hosts, stage, (onLine) => ask(words, onLine)),
      });
    } finally {
      await ssh.disconnect();
      hosts.close();
      takeRecord(job, join(folder, 'record'));
    }
  });
}

async function persist(
  job: Job,
  hosts: KnownHosts,
  stage: Stage,
  run: (onLine: (line: string) => void) => Promise<Ending>,
): ReturnType<Session['play']> {
  const allowed = Number(plainAt(job.settings, 'number_of_attempts') ?? usualAttempts);
  const isLogged = plainAt(job.settings, 'log_stdout') !== false;
  const patience = patienceIn(job.shell);
  const start = performance.now();
  for (let attempt = 1; ; attempt++) {
    const transcript = new Transcript();
    const ending = await run((line) => {
      transcript.read(line);
      if (isLogged) log(job, stage, line, 'info');
    });
    const isUnreached =
      ending.kind === 'exit' && ending.code === unreachableCode && transcript.hasUnreachable;
    if (!isUnreached || transcript.hasFailures) return { ending, transcript };

    const elapsed = (performance.now() - start) / 1000;
    const awaited = awaitedOf(transcript, hosts);
    const isStarting = allowed > 1 && awaited !== undefined && elapsed < patience[awaited];
    if (attempt >= allowed && !isStarting) {
      const reason = `could not reach a host in ${attempt} ${attempt === 1 ? 'run' : 'runs'} of Ansible`;
      return { ending: { kind: 'fault', reason, isRecoverable: true }, transcript };
    }
    const pause = Math.min(2 ** (attempt - 1), longestPause);
    job.log(`a host cannot be reached; running Ansible again in ${pause} s`, 'warning');
    // A cancellation cuts the wait short, and the next run reports it.
    await sleep(delayOf(pause), undefined, { signal: job.signal }).catch(() => undefined);
  }
}

/** What a host that the deployment had never met has failed to give, if one has. */
function awaitedOf(
  { silent, isDenied }: Transcript,
  hosts: KnownHosts,
): 'host' | 'login' | undefined {
  if ([...silent].some((host) => hosts.isNew(host))) return 'host';
  return isDenied && hosts.newcomers.size > 0 ? 'login' : undefined;
}

/** Without blank lines and rows of stars, and with the blueprint's names for its files. */
function log(job: Job, stage: Stage, line: string, level: 'info' | 'warning'): void {
  const shown = line
    .replace(/ \*{3,}$/, '')
    .replaceAll(stage.placeOf('./'), '')
    .trimEnd();
  if (shown !== '') job.log(shown, level);
}
