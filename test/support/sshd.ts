import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { freePorts, startServer } from './clusters/server-process.mjs';
import { remoteDir } from './programs.js';

export interface SshdOptions {
  /** Lines of sshd_config, which win over the defaults. */
  readonly settings?: readonly string[];
}

export interface KeyPair {
  readonly file: string;
  readonly privateKey: string;
  readonly publicKey: string;
}

const hostKeyTypes = ['ed25519', 'ecdsa'];

/** The server is shown its own account files, and runs as the ordinary user that they name. */
const asGuest = `mount --bind "$0/passwd" /etc/passwd && mount --bind "$0/group" /etc/group &&
  exec unshare --map-user=1000 --map-group=65534 "$@"`;

/** Without user namespaces the server runs as the user of the tests, who has no known password. */
export const hasGuest = spawnSync('unshare', ['-rm', 'true']).status === 0;

/** `flags` are those of ssh-keygen. */
export function generateKey(file: string, ...flags: string[]): KeyPair {
  fs.rmSync(file, { force: true });
  const defaults = ['-q', '-t', 'ed25519', '-N', '', '-C', ''];
  execFileSync(join(remoteDir, 'ssh-keygen'), [...defaults, ...flags, '-f', file]);
  const publicKey = fs.readFileSync(`${file}.pub`, 'utf8').trim();
  return { file, privateKey: fs.readFileSync(file, 'utf8'), publicKey };
}

/** OpenSSH's server on loopback, with no privileges. It cannot outlive this process. */
export class Sshd {
  readonly host = '127.0.0.1';
  readonly port: number;
  readonly user = hasGuest ? 'guest' : userInfo().username;
  /** Accepted only if `hasGuest`. */
  readonly password = randomBytes(9).toString('hex');
  readonly folder = fs.mkdtempSync(join(tmpdir(), 'topoplan-sshd-'));
  /** A session's `HOME`, its `TMPDIR`, and the first folder of its `PATH`. */
  readonly home = join(this.folder, 'home');
  readonly temporary = join(this.folder, 'tmp');
  readonly bin = join(this.folder, 'bin');
  /** Authorized from the start. */
  readonly key = generateKey(join(this.folder, 'id'));
  #server: { stop(): Promise<void> } | undefined;

  constructor(port: number, { settings = [] }: SshdOptions) {
    this.port = port;
    for (const folder of [this.home, this.temporary, this.bin]) fs.mkdirSync(folder);
    fs.symlinkSync(join(remoteDir, 'python3'), join(this.bin, 'python3'));
    this.authorize(this.key.publicKey);
    this.changeHostKeys();
    this.#write('config', [...settings, ...this.#defaults()]);
    const hash = execFileSync(join(remoteDir, 'openssl'), ['passwd', '-6', '-stdin'], {
      input: this.password,
      encoding: 'utf8',
    });
    const guest = `guest:${hash.trim()}:1000:65534::${this.home}:/bin/sh`;
    this.#write('passwd', ['root:*:0:0::/root:/bin/sh', guest]);
    this.#write('group', ['root:x:0:', 'guest:x:65534:']);
  }

  /** `ALGORITHM BASE64`, for Ed25519 and then ECDSA. */
  get hostKeys(): string[] {
    return hostKeyTypes.map((type) => this.#read(`host_${type}.pub`).trim());
  }

  /** What the server has logged since it last started. */
  get log(): string {
    return this.#read('log');
  }

  /** Replaces the authorized keys, with effect at once. */
  authorize(...publicKeys: string[]): void {
    this.#write('authorized_keys', publicKeys);
  }

  /** Has effect at the next start. */
  changeHostKeys(): void {
    for (const type of hostKeyTypes) generateKey(join(this.folder, `host_${type}`), '-t', type);
  }

  async start(): Promise<void> {
    this.#write('log', []);
    const flags = ['-D', '-e', '-f', join(this.folder, 'config')];
    const program = join(remoteDir, 'sshd');
    const script = `PATH=/usr/bin:/bin; ${asGuest}`;
    const command = hasGuest
      ? {
          program: 'unshare',
          flags: ['-rm', '/bin/sh', '-c', script, this.folder, program, ...flags],
        }
      : { program, flags };
    this.#server = await startServer({
      ...command,
      logFile: join(this.folder, 'log'),
      isReady: async () => this.log.includes('Server listening on'),
    });
  }

  /** Stops listening. Sessions that are open go on. */
  async stop(): Promise<void> {
    await this.#server?.stop();
    this.#server = undefined;
  }

  async restartWithNewHostKeys(): Promise<void> {
    await this.stop();
    this.changeHostKeys();
    await this.start();
  }

  /** Stops it for good, and removes its folder. */
  async close(): Promise<void> {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  #defaults(): string[] {
    return [
      `ListenAddress ${this.host}:${this.port}`,
      ...hostKeyTypes.map((type) => `HostKey ${join(this.folder, `host_${type}`)}`),
      `AuthorizedKeysFile ${join(this.folder, 'authorized_keys')}`,
      `SetEnv HOME=${this.home} TMPDIR=${this.temporary} PATH=${this.bin}:/usr/bin:/bin:/usr/sbin:/sbin`,
      `PasswordAuthentication ${hasGuest ? 'yes' : 'no'}`,
      'KbdInteractiveAuthentication no',
      'PermitOpen 127.0.0.1:* localhost:*',
      'Subsystem sftp internal-sftp',
      'PidFile none',
      'StrictModes no',
      'PermitUserRC no',
      'PrintMotd no',
      'PerSourcePenalties no',
      'MaxStartups 100',
    ];
  }

  #write(name: string, lines: readonly string[]): void {
    fs.writeFileSync(join(this.folder, name), lines.map((line) => `${line}\n`).join(''));
  }

  #read(name: string): string {
    return fs.readFileSync(join(this.folder, name), 'utf8');
  }
}

/** A server that has its port and its keys, and is not yet listening. */
export async function prepareSshd(options: SshdOptions = {}): Promise<Sshd> {
  const [port = 0] = await freePorts(1);
  return new Sshd(port, options);
}

export async function startSshd(options: SshdOptions = {}): Promise<Sshd> {
  const server = await prepareSshd(options);
  await server.start();
  return server;
}
