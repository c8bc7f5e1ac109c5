import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Project } from '../support/project.js';
import { prepareSshd, type Sshd, type SshdOptions } from '../support/sshd.js';

export const runScript = 'fabric.fabric_plugin.tasks.run_script';
export const runCommands = 'fabric.fabric_plugin.tasks.run_commands';

export async function newHost(options?: SshdOptions): Promise<Sshd> {
  const host = await prepareSshd(options);
  onTestFinished(() => host.close());
  await host.start();
  return host;
}

export function blueprintOf(nodes: object, sections: object = {}): string {
  return JSON.stringify({
    tosca_definitions_version: 'cloudify_dsl_1_5',
    imports: ['cloudify/types/types.yaml', 'plugin:cloudify-fabric-plugin'],
    ...sections,
    node_templates: nodes,
  });
}

export function projectOf(nodes: object, files = {}, sections: object = {}): Project {
  const project = new Project({ ...files, 'blueprint.yaml': blueprintOf(nodes, sections) });
  project.environment['TOPOPLAN_SSH_WAIT'] = '0';
  return project;
}

export function node(operations: object, rest: object = {}): object {
  const interfaces = { 'cloudify.interfaces.lifecycle': operations };
  return { type: 'cloudify.nodes.Root', interfaces, ...rest };
}

export function compute({ host, port, user, key }: Sshd, agent: object = {}): object {
  const login = { user, port, key: key.privateKey, ...agent };
  return { type: 'cloudify.nodes.Compute', properties: { ip: host, agent_config: login } };
}

export const inVm = {
  relationships: [{ type: 'cloudify.relationships.contained_in', target: 'vm' }],
};

export function envOf({ host, port, user, key }: Sshd, changes: object = {}): object {
  return { host, port, user, key: key.privateKey, ...changes };
}

export function commands(env: object, list: unknown[], inputs: object = {}): object {
  return { implementation: runCommands, inputs: { fabric_env: env, commands: list, ...inputs } };
}

export function script(env: object, path: string, inputs: object = {}): object {
  return { implementation: runScript, inputs: { fabric_env: env, script_path: path, ...inputs } };
}

/** A file in the home folder of the host's user, or nothing. */
export function onHost({ home }: Sshd, name: string): string {
  return existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8') : '';
}

export function privateFolders({ temporary }: Sshd): string[] {
  return readdirSync(temporary).filter((name) => name.startsWith('topoplan-script-'));
}

export function isRunning(pid: string): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/**
 * Real sudo needs its setuid bit, which a user namespace disregards. This one asks as sudo does,
 * empties the environment as sudo does, and stays the parent of a command that has the id 0.
 */
export function installSudo(host: Sshd, password: string): void {
  const text = `#!/bin/sh
echo "$*" >> "$HOME/sudo.log"
while [ "$1" != -- ]; do
  case $1 in
    -n) echo 'sudo: a password is required' >&2; exit 1 ;;
    -p) prompt=$2 ;;
  esac
  shift
done
shift
until printf %s "$prompt" >&2; read -r typed || exit; [ "$typed" = '${password}' ]; do
  echo 'Sorry, try again.' >&2
done
env -i HOME="$HOME" TMPDIR="$TMPDIR" PATH="$PATH" unshare -r "$@"
`;
  writeFileSync(join(host.bin, 'sudo'), text, { mode: 0o755 });
}
