import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findOnPath } from '../../../plugin/search-path.js';
import { quote } from '../shell-text.js';
import type { Variables } from '../site.js';
import { askingProgram } from './known-hosts.js';

export interface SshPrograms {
  /** These have Ansible use them. */
  readonly variables: Variables;
  /** Ends the connections that Ansible leaves open for its next run. */
  disconnect(): Promise<void>;
}

/** The outermost program sets it, and those that it starts for jump hosts inherit it. */
const connectionVariable = 'TOPOPLAN_SSH_CONNECTION';
const namingConnection = `export ${connectionVariable}="\${${connectionVariable}:-$$.$(date +%s)}"\n`;

/** OpenSSH keeps a host's key from its jump host, which could then only be entered by an agent. */
const keyVariable = 'TOPOPLAN_SSH_KEY';
const lendingKey = `for word; do
  case $word in IdentityFile=\\"*\\") word=\${word#*\\"}; export ${keyVariable}="\${word%\\"}" ;; esac
done
`;
const borrowingKey = [`Match exec "printenv ${keyVariable}"`, `IdentityFile="\${${keyVariable}}"`];

/**
 * Puts a script before each of OpenSSH's programs. OpenSSH takes the first value that it is given
 * for an option, so these win over an inventory's `StrictHostKeyChecking=no`. A `ProxyJump` inherits
 * the configuration file, and a `ProxyCommand` finds the script on `PATH`.
 */
export async function writeSshPrograms(
  folder: string,
  socket: string,
  env: Variables,
): Promise<SshPrograms> {
  const [commands, control] = [join(folder, 'bin'), join(folder, 'c')];
  for (const path of [commands, control]) mkdirSync(path);
  const script = (name: string, words: readonly string[], preamble = ''): string => {
    const path = join(commands, name);
    writeFileSync(path, `#!/bin/sh\n${preamble}exec ${words.map(quote).join(' ')} "$@"\n`, {
      mode: 0o700,
    });
    return path;
  };
  const asker = script(
    'known-hosts',
    [process.execPath, '-e', askingProgram, socket],
    `unset NODE_OPTIONS NODE_EXTRA_CA_CERTS\nset -- "$${connectionVariable}" "$PPID" "$@"\n`,
  );
  const rules = [
    `KnownHostsCommand="${asker}" %I %H %t %K`,
    'StrictHostKeyChecking=yes',
    'UserKnownHostsFile=/dev/null',
    'GlobalKnownHostsFile=/dev/null',
    'NoHostAuthenticationForLocalhost=no',
    'UpdateHostKeys=no',
    'CheckHostIP=no',
  ];
  // With no identity of its own, OpenSSH would offer those in ~/.ssh.
  const defaults = ['IdentityFile=none', 'HostKeyAlgorithms=-*-cert-*'];
  const config = join(folder, 'ssh_config');
  writeFileSync(config, [...rules, ...defaults, ...borrowingKey, ''].join('\n'));

  const variables: Record<string, string> = {
    ANSIBLE_SSH_CONTROL_PATH_DIR: control,
    [connectionVariable]: '',
  };
  const found = new Map<string, string>();
  for (const name of ['ssh', 'scp', 'sftp']) {
    const variable = `ANSIBLE_${name.toUpperCase()}_EXECUTABLE`;
    const program = env[variable]?.includes('/')
      ? env[variable]
      : await findOnPath(env[variable] || name, env, folder);
    if (program === undefined) continue;
    found.set(name, program);
    const options = ['-F', config, ...rules.flatMap((rule) => ['-o', rule])];
    const preamble = `PATH=${quote(commands)}:$PATH\n${namingConnection}${lendingKey}`;
    variables[variable] = script(name, [program, ...options], preamble);
  }

  const disconnect = async (): Promise<void> => {
    const ssh = found.get('ssh');
    if (ssh === undefined) return;
    const ended = readdirSync(control).map((name) =>
      promisify(execFile)(ssh, ['-F', config, '-S', name, '-O', 'exit', 'any'], {
        cwd: control,
        timeout: 5000,
      }),
    );
    await Promise.allSettled(ended);
  };
  return { variables, disconnect };
}
