import { execFile, type ExecFileException } from 'node:child_process';
import { basename } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import * as v from 'valibot';
import { formatJson } from '../../../model/json.js';
import type { ValueMap } from '../../../model/value.js';
import { bearer, type Credential } from './credential.js';
import { optional } from './fields.js';
import type { Surroundings } from './kubeconfig-files.js';
import type { ExecEntry } from './kubeconfig.js';
import { Obstacle } from './obstacle.js';

export interface PluginCall extends Surroundings {
  readonly exec: ExecEntry;
  /** What the plugin is told of the cluster, if it asks. */
  readonly cluster: ValueMap | undefined;
  readonly timeout: number;
}

/** Whole lines are kept, since a secret that was cut in two would escape redaction. */
const keptErrorLines = 5;

const word = optional(v.string());
const reply = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    apiVersion: v.string(),
    kind: v.optional(v.literal('ExecCredential')),
    status: v.object({
      token: word,
      clientCertificateData: word,
      clientKeyData: word,
      expirationTimestamp: optional(v.pipe(v.string(), v.transform(Date.parse), v.number())),
    }),
  }),
);

/** Runs a credential plugin, with no terminal. Nothing of its standard output is ever shown. */
export async function runPlugin(call: PluginCall, signal: AbortSignal): Promise<Credential> {
  const { command = '', args = [], env = [], apiVersion = '', interactiveMode } = call.exec;
  const trouble: Trouble = (what, hint) =>
    new Obstacle(`the credential plugin ${basename(command)} ${what}`, 'final', hint);
  if (interactiveMode === 'Always') {
    throw trouble('needs a terminal', 'Log in first, and set its interactiveMode to IfAvailable.');
  }
  const spec = { interactive: false, ...(call.cluster && { cluster: call.cluster }) };
  const variables = {
    ...call.environment,
    ...Object.fromEntries(env.map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: formatJson({ kind: 'ExecCredential', apiVersion, spec }),
  };
  let output: string;
  try {
    signal.throwIfAborted();
    const running = promisify(execFile)(command, args, {
      env: variables,
      cwd: call.workingDirectory,
      timeout: call.timeout,
      killSignal: 'SIGKILL',
      signal,
    });
    running.child.stdin?.end();
    output = (await running).stdout;
  } catch (thrown) {
    throw explain(thrown as ExecFileException, call, trouble);
  }
  return credentialIn(output, apiVersion, trouble);
}

type Trouble = (what: string, hint?: string) => Obstacle;

function explain(thrown: ExecFileException, call: PluginCall, trouble: Trouble): Obstacle {
  const { code, signal, killed, stderr = '' } = thrown;
  if (code === 'ENOENT') return trouble('was not found', oneLine(call.exec.installHint ?? ''));
  const said = oneLine(stderr.trimEnd().split('\n').slice(-keptErrorLines).join(' '));
  const cause = typeof code === 'number' ? `exit code ${code}` : (code ?? signal);
  const ending = killed ? `took more than ${call.timeout / 1000} seconds` : `failed (${cause})`;
  return trouble(said === undefined ? ending : `${ending}: ${said}`);
}

function oneLine(text: string): string | undefined {
  return stripVTControlCharacters(text).replaceAll(/\s+/g, ' ').trim() || undefined;
}

function credentialIn(output: string, apiVersion: string, trouble: Trouble): Credential {
  const parsed = v.safeParse(reply, output);
  if (!parsed.success) throw trouble('did not print an ExecCredential with a status');
  if (parsed.output.apiVersion !== apiVersion) throw trouble(`did not answer in ${apiVersion}`);
  const { status } = parsed.output;
  const { token, clientCertificateData: cert, clientKeyData: key } = status;
  if (!cert !== !key) throw trouble('gave a certificate or a key without the other');
  if (!token && !cert) throw trouble('gave neither a token nor a certificate');
  return {
    authorization: token && bearer(token),
    certificate: cert && key ? { cert, key } : undefined,
    expiry: status.expirationTimestamp,
  };
}
