import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import ssh2, { type AnyAuthMethod, type ParsedKey } from 'ssh2';
import { failure, messageOf, systemCodeOf } from '../../../model/diagnostic.js';
import type { LocalShell } from '../local-shell.js';
import { describeLogin, type Login } from './login.js';

/** The ways to log in, in the order to try them. Throws if there is none, or a key is unusable. */
export function methodsOf(login: Login, shell: LocalShell): AnyAuthMethod[] {
  const { user: username, password } = login;
  const passphrase = login.passphrase ?? password;
  const keys = [
    ...(login.keys ?? []).map((text) =>
      parseKey(text, passphrase, `The private key for ${describeLogin(login)}`),
    ),
    ...(login.keyFiles ?? []).map((path) =>
      parseKey(readKeyFile(path, shell), passphrase, `The key file ${path}`),
    ),
  ];
  const methods = keys.map((key): AnyAuthMethod => ({ type: 'publickey', username, key }));
  if (password !== undefined) {
    methods.push(
      { type: 'password', username, password },
      {
        type: 'keyboard-interactive',
        username,
        prompt: (_name, _instructions, _language, prompts, answer) =>
          answer(prompts.map(({ echo }) => (echo ? '' : password))),
      },
    );
  }
  const agent = agentOf(shell);
  if (login.usesAgent && agent) methods.push({ type: 'agent', username, agent });
  if (methods.length > 0) return methods;
  throw failure('ssh-credentials', `There is no key or password for ${describeLogin(login)}.`, {
    hint: login.usesAgent ? 'Give one, or start an SSH agent that holds the key.' : 'Give one.',
  });
}

export function agentOf(shell: LocalShell): string | undefined {
  return shell.environment['SSH_AUTH_SOCK'] || undefined;
}

function readKeyFile(path: string, { environment, workingDirectory }: LocalShell): string {
  const file = path.startsWith('~/')
    ? resolve(environment['HOME'] || homedir(), path.slice(2))
    : resolve(workingDirectory, path);
  try {
    return readFileSync(file, 'utf8');
  } catch (cause) {
    // What was taken for a path may be a damaged key.
    const name = path.length > 200 || path.includes('\n') ? 'that was given' : file;
    const reason = systemCodeOf(cause) === 'ENOENT' ? 'does not exist' : 'cannot be read';
    throw failure('ssh-credentials', `The key file ${name} ${reason}.`);
  }
}

function parseKey(text: string, passphrase: string | undefined, subject: string): ParsedKey {
  try {
    const key = ssh2.utils.parseKey(traditionalFormOf(text.trim(), passphrase), passphrase);
    if (key instanceof Error) throw key;
    if (!key.isPrivateKey()) throw new Error('it is a public key');
    return key;
  } catch (thrown) {
    throw failure('ssh-credentials', `${subject} cannot be used: ${messageOf(thrown)}.`, {
      hint: "Give a private key in OpenSSH's form or in PEM, and its passphrase if it has one.",
    });
  }
}

/** ssh2 does not read PKCS #8, which is what OpenSSL 3 writes. */
function traditionalFormOf(text: string, passphrase = ''): string {
  if (!/^-----BEGIN (ENCRYPTED )?PRIVATE KEY-----/.test(text)) return text;
  const key = createPrivateKey({ key: text, passphrase });
  const kind = key.asymmetricKeyType;
  if (kind !== 'rsa' && kind !== 'ec') throw new Error(`an ${kind} key must be in OpenSSH's form`);
  return key.export({ type: kind === 'rsa' ? 'pkcs1' : 'sec1', format: 'pem' }).toString();
}
