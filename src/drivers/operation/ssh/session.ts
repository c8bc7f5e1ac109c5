import { randomBytes } from 'node:crypto';
import type { Client, ClientChannel } from 'ssh2';
import { failure, type TopoplanError } from '../../../model/diagnostic.js';
import { quote } from '../shell-text.js';
import { Marks, type MarkListener } from './marks.js';

export interface Sudo {
  /** Root, if absent. */
  readonly user: string | undefined;
  readonly password: string | undefined;
}

/**
 * A `/bin/sh` on the host that reads its commands from the channel, so that nothing of them is on a
 * command line or on disk. It ends when the channel does.
 */
export class Session {
  readonly channel: ClientChannel;
  readonly closed: Promise<void>;
  readonly #token = newToken();

  constructor(channel: ClientChannel) {
    this.channel = channel;
    this.closed = new Promise((resolve) => channel.once('close', () => resolve()));
  }

  /** The braces keep the shell from running a text that was cut short. */
  send(commands: string): void {
    this.channel.write(`{\n${commands}\n}\n`);
  }

  /** A command that prints a mark. `words` is shell text. */
  marking(words: string): string {
    return `echo "${this.#token} ${words}"`;
  }

  listen(stream: 'stdout' | 'stderr', listener: MarkListener): void {
    const marks = new Marks(this.#token, listener);
    const source = stream === 'stdout' ? this.channel : this.channel.stderr;
    source.on('data', (bytes: Buffer) => marks.write(bytes));
  }
}

/** Whatever the login's own files print before the shell is ready is dropped. */
export function openSession(client: Client, sudo: Sudo | undefined): Promise<Session> {
  const [greeting, prompt] = [newToken(), newToken()];
  const shell = `/bin/sh -c 'echo ${greeting}; exec /bin/sh'`;
  const command = sudo ? `exec ${sudoCommand(sudo, prompt)} ${shell}` : `exec ${shell}`;

  return new Promise((resolve, reject) => {
    client.exec(command, (thrown, channel) => {
      if (thrown) return reject(thrown);
      const session = new Session(channel);
      const said = { stdout: '', stderr: '' };
      let prompts = 0;
      const onError = (bytes: Buffer): void => {
        said.stderr += bytes.toString();
        const count = said.stderr.split(prompt).length - 1;
        if (count > 1) reject(failure('sudo-refused', 'sudo did not take the password.'));
        else if (count > prompts) channel.write(`${sudo?.password ?? ''}\n`);
        prompts = count;
      };
      const onOutput = (bytes: Buffer): void => {
        said.stdout += bytes.toString();
        if (!said.stdout.includes(`${greeting}\n`)) return;
        channel.off('data', onOutput);
        channel.stderr.off('data', onError);
        resolve(session);
      };
      channel.on('error', reject).on('data', onOutput);
      channel.stderr.on('data', onError);
      channel.once('close', () =>
        reject(noShell(`${said.stdout}${said.stderr}`.replaceAll(prompt, ''), sudo)),
      );
      return undefined;
    });
  });
}

/** Root gets a login's surroundings, as in Fabric. Another user may have no login shell. */
function sudoCommand({ user, password }: Sudo, prompt: string): string {
  const asking = password === undefined ? '-n' : `-S -p ${prompt}`;
  return `sudo ${asking} ${user === undefined ? '-i' : `-H -u ${quote(user)}`} --`;
}

function noShell(said: string, sudo: Sudo | undefined): TopoplanError {
  const words = said.trim() === '' ? '.' : `: ${said.trim()}`;
  if (!sudo) return failure('script-not-started', `The host did not start /bin/sh${words}`);
  return failure('sudo-refused', `sudo did not start a shell on the host${words}`, {
    hint: 'If it needs a password, give fabric_env.sudo_password. It must not require a terminal.',
  });
}

function newToken(): string {
  return randomBytes(16).toString('hex');
}
