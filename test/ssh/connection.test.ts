import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { ClientChannel } from 'ssh2';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { connect, type Connection } from '../../src/drivers/operation/ssh/connection.js';
import type { Caller } from '../../src/drivers/operation/ssh/handshake.js';
import type { Login } from '../../src/drivers/operation/ssh/login.js';
import { describeWith, remoteDir } from '../support/programs.js';
import { generateKey, hasGuest, prepareSshd, startSshd, type Sshd } from '../support/sshd.js';

const impatient = { host: 0, login: 0, attempt: 30 };

function callerWith(
  pins = new Map<string, string>(),
  onLine = (_line: string): void => {},
): Caller {
  return {
    hostKeys: {
      find: (host) => pins.get(host),
      pin: async (host, key) => void pins.set(host, key),
    },
    shell: { environment: {}, workingDirectory: '/' },
    signal: new AbortController().signal,
    log: onLine,
  };
}

function loginTo({ host, port, user, key }: Sshd, changes: Partial<Login> = {}): Login {
  return { host, port, user, keys: [key.privateKey], ...changes };
}

async function userOf(connecting: Promise<Connection>, pty = false): Promise<string> {
  const connection = await connecting;
  const channel = await new Promise<ClientChannel>((resolve, reject) => {
    connection.client.exec('id -un', { pty }, (thrown, it) =>
      thrown ? reject(thrown) : resolve(it),
    );
  });
  const name = await text(channel);
  const closed = once(connection.client, 'close');
  connection.close();
  await closed;
  return name.trim();
}

describeWith(['remote'], 'an SSH connection', () => {
  let server: Sshd;
  beforeAll(async () => void (server = await startSshd()));
  afterAll(() => server.close());

  it('pins the key that the host shows', async () => {
    const pins = new Map<string, string>();
    expect(await userOf(connect(loginTo(server), callerWith(pins)))).toBe(server.user);
    expect([...pins]).toEqual([[`[127.0.0.1]:${server.port}`, server.hostKeys[0]]]);
  });

  it('asks for the type of key that is pinned', async () => {
    const pins = new Map([[`[127.0.0.1]:${server.port}`, server.hostKeys[1] ?? '']]);
    expect(await userOf(connect(loginTo(server), callerWith(pins)))).toBe(server.user);
  });

  it.skipIf(!hasGuest)('logs in with a password, and is given a terminal', async () => {
    const login = loginTo(server, { keys: [], password: server.password });
    expect(await userOf(connect(login, callerWith(), impatient), true)).toBe(server.user);
  });

  it.each([
    ['OpenSSH', ['-a', '1']],
    ['PEM', ['-t', 'rsa', '-b', '2048', '-m', 'PEM']],
    ['PKCS #8', ['-t', 'ecdsa', '-m', 'PKCS8']],
  ])('reads a key file in the form of %s, with a passphrase', async (_form, flags) => {
    const key = generateKey(join(server.folder, 'other'), '-N', 'open sesame', ...flags);
    server.authorize(server.key.publicKey, key.publicKey);
    const login = loginTo(server, { keys: [], keyFiles: [key.file] });
    await expect(connect(login, callerWith())).rejects.toThrow('cannot be used');
    const opened = connect({ ...login, passphrase: 'open sesame' }, callerWith(), impatient);
    expect(await userOf(opened)).toBe(server.user);
  });

  it("uses an agent's key", async () => {
    const socket = join(server.folder, 'agent');
    const said = execFileSync(join(remoteDir, 'ssh-agent'), ['-s', '-a', socket]).toString();
    onTestFinished(() => void process.kill(Number(/SSH_AGENT_PID=(\d+)/.exec(said)?.[1])));
    const environment = { SSH_AUTH_SOCK: socket };
    execFileSync(join(remoteDir, 'ssh-add'), ['-q', server.key.file], { env: environment });
    const caller = { ...callerWith(), shell: { environment, workingDirectory: '/' } };
    const login = loginTo(server, { keys: [], usesAgent: true });
    expect(await userOf(connect(login, caller, impatient))).toBe(server.user);
  });

  it('waits behind a jump host for a host to listen, and then to take the key', async () => {
    const late = await prepareSshd();
    onTestFinished(() => late.close());
    late.authorize();
    const pins = new Map<string, string>();
    const lines: string[] = [];
    const caller = callerWith(pins, (line) => {
      if (lines.push(line) === 1) void late.start();
      if (line.includes('none of the credentials')) late.authorize(late.key.publicKey);
    });
    const login = loginTo(late, { gateway: loginTo(server) });
    expect(await userOf(connect(login, caller))).toBe(late.user);
    expect(lines[0]).toContain('the jump host could not reach it');
    expect(lines.at(-1)).toContain('waiting up to 120 s');
    expect([...pins.values()]).toEqual([server.hostKeys[0], late.hostKeys[0]]);
  });

  it('sends no credentials to a host whose key has changed', async () => {
    const other = await startSshd();
    onTestFinished(() => other.close());
    const pins = new Map([[`[127.0.0.1]:${other.port}`, server.hostKeys[0] ?? '']]);
    await expect(connect(loginTo(other), callerWith(pins))).rejects.toThrow('has changed');
    expect(other.log).not.toContain(other.user);
  });
});
