import { execFile } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { error, TopoplanError, warning, type Diagnostic } from '../../../model/diagnostic.js';
import { isKnown } from '../../../model/secret.js';
import { member, type ValueMap } from '../../../model/value.js';
import { findOnPath } from '../../../plugin/search-path.js';
import { withPrivateFolder } from '../../../plugin/private-folder.js';
import { textAt, textsAt } from '../fields.js';
import type { LocalShell } from '../local-shell.js';

const usual = 'ansible-playbook';
const namingInputs = ['ansible_playbook_executable_path', 'ansible_external_venv'];

/** A bare name, or a path. */
function programNamed(inputs: ValueMap): string {
  const venv = textAt(inputs, 'ansible_external_venv');
  return (
    textAt(inputs, 'ansible_playbook_executable_path') ||
    (venv && join(venv, 'bin', usual)) ||
    usual
  );
}

function find(
  name: string,
  { environment, workingDirectory }: LocalShell,
): Promise<string | undefined> {
  const searched = name.includes('/') ? { PATH: dirname(name) } : environment;
  return findOnPath(basename(name), searched, workingDirectory);
}

function absence(name: string): Diagnostic {
  const where = name.includes('/') ? 'is no program on this machine' : 'is not on PATH';
  return error('missing-ansible', `${name} ${where}.`, {
    hint: 'Install ansible-core, or name the program in ansible_playbook_executable_path.',
  });
}

export async function findAnsible(inputs: ValueMap, shell: LocalShell): Promise<string> {
  const name = programNamed(inputs);
  const found = await find(name, shell);
  if (found === undefined) throw new TopoplanError([absence(name)]);
  return found;
}

/** A path that the blueprint names is only a warning, since an earlier operation may make it. */
export async function foreseeAnsible(inputs: ValueMap, shell: LocalShell): Promise<Diagnostic[]> {
  if (!namingInputs.every((name) => isKnown(member(inputs, name) ?? null))) return [];
  const name = programNamed(inputs);
  const program = await find(name, shell);
  if (program === undefined)
    return [{ ...absence(name), severity: name === usual ? 'error' : 'warning' }];

  const packages = textsAt(inputs, 'extra_packages');
  if (packages.length === 0) return [];
  const installed = await packagesOf(program, shell);
  const missing = packages.filter((requirement) => !installed?.has(packageName(requirement)));
  if (missing.length === 0) return [];
  const message = installed
    ? `Ansible's Python lacks these extra_packages: ${missing.join(', ')}.`
    : `Could not tell whether Ansible's Python has these extra_packages: ${missing.join(', ')}.`;
  const hint =
    'topoplan installs no Python packages. Install those that the playbook needs with pip.';
  return [warning('missing-package', message, { hint })];
}

/** As PEP 503 compares names, and without extras or a version. */
function packageName(requirement: string): string {
  return requirement
    .trim()
    .replace(/[^\w.-].*/, '')
    .replace(/[-_.]+/g, '-')
    .toLowerCase();
}

const listing =
  'import importlib.metadata as m\nfor d in m.distributions(): print(d.metadata["Name"])';
const answers = new WeakMap<LocalShell, Map<string, Promise<Set<string> | undefined>>>();

/** Asked once a command. Undefined for a release whose `--version` does not name its Python. */
function packagesOf(program: string, shell: LocalShell): Promise<Set<string> | undefined> {
  const ask = async (folder: string): Promise<Set<string> | undefined> => {
    const options = {
      cwd: folder,
      env: { ...shell.environment, ANSIBLE_HOME: folder },
      timeout: 60_000,
    };
    const { stdout } = await promisify(execFile)(program, ['--version'], options);
    const python = /python version = .* \((\/.*)\)$/m.exec(stdout)?.[1];
    if (python === undefined) return undefined;
    const listed = await promisify(execFile)(python, ['-c', listing], options);
    return new Set(listed.stdout.split('\n').map(packageName));
  };
  const known = answers.get(shell) ?? new Map<string, Promise<Set<string> | undefined>>();
  const answer = known.get(program) ?? withPrivateFolder('ansible', ask).catch(() => undefined);
  answers.set(shell, known.set(program, answer));
  return answer;
}
