import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { sha256 } from '../../../model/digest.js';
import type { ValueMap } from '../../../model/value.js';
import { findOnPath } from '../../../plugin/search-path.js';
import { isSuccess } from '../ending.js';
import { textsAt } from '../fields.js';
import type { Job } from '../runner.js';
import type { Variables } from '../site.js';
import { runProgram } from './program.js';

const kinds = [
  {
    input: 'galaxy_collections',
    command: 'collection',
    variable: 'ANSIBLE_COLLECTIONS_PATH',
    usual: '~/.ansible/collections:/usr/share/ansible/collections',
  },
  {
    input: 'roles',
    command: 'role',
    variable: 'ANSIBLE_ROLES_PATH',
    usual: '~/.ansible/roles:/usr/share/ansible/roles:/etc/ansible/roles',
  },
];

/**
 * Installs each list of collections or roles into the cache, once, and gives the variables that
 * put them before the machine's own. `env` is what Ansible will otherwise have.
 */
export async function fetchRequirements(
  job: Job,
  inputs: ValueMap,
  ansible: string,
  env: Variables,
): Promise<Variables> {
  const { downloads } = job.shell;
  const variables: Record<string, string> = {};
  for (const { input, command, variable, usual } of kinds) {
    const names = [...new Set(textsAt(inputs, input))].toSorted();
    if (names.length === 0) continue;
    const folder = join(
      downloads?.folder ?? '',
      'ansible',
      `${command}s-${sha256(names.join('\n'))}`,
    );
    const isCached = downloads !== undefined && existsSync(folder);
    if (!isCached && downloads?.isOffline !== false) {
      job.log(
        `topoplan is offline, so Ansible must have these ${input} already: ${names.join(', ')}`,
        'warning',
      );
      continue;
    }
    if (!isCached)
      await install(job, await galaxyBeside(ansible, job), command, names, folder, env);
    variables[variable] = folder + delimiter + (env[variable] || usual);
  }
  return variables;
}

async function galaxyBeside(ansible: string, { shell }: Job): Promise<string> {
  const PATH = dirname(ansible) + delimiter + (shell.environment['PATH'] ?? '');
  const found = await findOnPath('ansible-galaxy', { PATH }, shell.workingDirectory);
  if (found !== undefined) return found;
  throw failure('missing-ansible', `ansible-galaxy is neither beside ${ansible} nor on PATH.`);
}

async function install(
  job: Job,
  galaxy: string,
  command: string,
  names: readonly string[],
  folder: string,
  env: Variables,
): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}.`);
  const errors: string[] = [];
  try {
    // Without --force, what the machine has elsewhere would be left out of the cache.
    const ending = await runProgram(
      galaxy,
      [command, 'install', '--force', '-p', draft, '--', ...names],
      {
        cwd: job.shell.workingDirectory,
        env: { ...env, ANSIBLE_COLLECTIONS_PATH: draft },
        signal: job.signal,
        onLine: (line, stream) => {
          if (stream === 'stderr') errors.push(line);
          if (line !== '') job.log(line, stream === 'stderr' ? 'warning' : 'info');
        },
      },
    );
    if (job.signal.aborted) return;
    if (!isSuccess(ending)) {
      throw failure(
        'download-failed',
        [`ansible-galaxy could not install ${names.join(', ')}.`, ...errors.slice(-10)].join('\n'),
      );
    }
    await rename(draft, folder).catch((thrown: unknown) => {
      // Another step may have installed the same meanwhile.
      if (!existsSync(folder)) throw thrown;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
