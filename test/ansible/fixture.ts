import { chmodSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { remoteDir } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { hasGuest } from '../support/sshd.js';

export const run = 'ansible.cloudify_ansible.tasks.run';

export const localSources =
  '{all: {hosts: {here: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}}}}';

export function ansibleProject(body: string, files: Readonly<Record<string, string>>): Project {
  const text = blueprint([], `  - plugin:cloudify-ansible-plugin\n${body}`);
  const project = new Project({ 'blueprint.yaml': text, ...files });
  mkdirSync(project.path('.home'));
  if (process.getuid?.() === 0 && hasGuest) useClientsAsNobody(project);
  project.environment['PATH'] = [project.path('.bin'), remoteDir, process.env['PATH']].join(
    delimiter,
  );
  project.environment['LC_ALL'] = 'C.UTF-8';
  project.environment['OUT'] = project.folder;
  return project;
}

/** As root, OpenSSH sets its groups before a KnownHostsCommand, which a user namespace cannot do. */
function useClientsAsNobody(project: Project): void {
  for (const name of ['ssh', 'scp', 'sftp']) {
    const command = `unshare --map-user=65534 --map-group=65534 '${join(remoteDir, name)}'`;
    project.write(`.bin/${name}`, `#!/bin/sh\nexec ${command} "$@"\n`);
    chmodSync(project.path('.bin', name), 0o755);
  }
}

/** A playbook of tasks in flow style. */
export function play(...tasks: string[]): string {
  return `- hosts: all\n  gather_facts: false\n  tasks:\n${tasks.map((it) => `    - ${it}\n`).join('')}`;
}

export function sets(path: string, value: string): string {
  return `cloudify_runtime_property: {path: ${path}, value: "${value}"}`;
}
