import { spawn } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { readerDir } from './programs.js';
import { command, finished, type Finished, type Project } from './project.js';

export function installScript(project: Project, name: string, text: string): void {
  project.write(`.bin/${name}`, `#!/bin/sh\n${text}\n`);
  chmodSync(project.path('.bin', name), 0o755);
}

/** Gives a project `topoplan` on its PATH, with the programs that read what it prints. */
export function installCommand(project: Project): void {
  installScript(project, 'topoplan', `exec '${process.execPath}' '${command}' "$@"`);
  const folders = [project.path('.bin'), readerDir, project.environment['PATH']];
  project.environment['PATH'] = folders.join(':');
}

/** It stops at the first command that fails. */
export function runShell(project: Project, script: string, variables = {}): Promise<Finished> {
  const env = { ...project.environment, ...variables };
  return finished(
    spawn('bash', ['-eo', 'pipefail', '-c', script], {
      cwd: project.folder,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    }),
  );
}
