import { spawn } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { withPrivateFolder } from '../../../plugin/private-folder.js';
import { Tail } from '../../../plugin/quotation.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Launch {
  readonly program: string;
  readonly environment: Environment;
  readonly signal: AbortSignal;
  /** For each run, in seconds. */
  readonly timeout: number;
}

/** On SIGTERM helm marks the release as failed, where SIGKILL leaves it pending. */
const graceMs = 5000;
/** Lets helm's own timeout come first, since it says what helm was waiting for. */
const marginMs = 10_000;
const keptErrorOutput = 16 * 1024;

/** A private folder, and helm confined to it. */
export class Workspace {
  readonly folder: string;
  readonly #launch: Launch;

  private constructor(folder: string, launch: Launch) {
    this.folder = folder;
    this.#launch = launch;
  }

  static use<T>(launch: Launch, work: (workspace: Workspace) => Promise<T>): Promise<T> {
    return withPrivateFolder('helm', (folder) => work(new Workspace(folder, launch)));
  }

  /** Gives the file's whole path. Helm reads `kubeconfig`, `config/` and `cache/` by itself. */
  async write(name: string, content: string | Uint8Array): Promise<string> {
    const path = join(this.folder, name);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, content, { mode: 0o600 });
    return path;
  }

  /** Gives the standard output. Throws `helm-failed` with what helm said, unless it `mayFail`. */
  async run(
    args: readonly string[],
    variables: Environment = {},
    mayFail = false,
  ): Promise<string> {
    const { program, signal, timeout } = this.#launch;
    const stopped = (why: string) => failure('helm-failed', `helm ${args[0]} ${why}`);
    if (signal.aborted) throw stopped('was cancelled.');
    const child = spawn(program, args, {
      cwd: this.folder,
      env: { ...this.#environment(), ...variables },
      // Ctrl-C in a terminal lets running steps finish, so it must not reach helm.
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let [output, ending] = ['', ''];
    const errors = new Tail(keptErrorOutput);
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output += chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => errors.add(chunk));
    const kill = (): void => {
      child.kill('SIGKILL');
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
    };
    const end = (why: string): void => {
      ending = why;
      child.kill('SIGTERM');
      timers.push(setTimeout(kill, graceMs));
    };
    const cancel = (): void => end('was cancelled.');
    const limit = Math.min(timeout * 1000 + marginMs, 2 ** 31 - 1);
    const timers = [setTimeout(() => end(`did not end within ${timeout} s.`), limit)];
    signal.addEventListener('abort', cancel);
    const outcome = await new Promise<number | string | null>((resolve) => {
      child.on('error', ({ message }) => resolve(message));
      child.once('close', (code, name) => resolve(code ?? name));
    });
    signal.removeEventListener('abort', cancel);
    for (const timer of timers) clearTimeout(timer);
    if (outcome === 0 || (mayFail && !ending)) return output;
    throw stopped(ending || `failed: ${complaintIn(errors.text) || String(outcome)}`);
  }

  /** An exec plugin needs the user's own variables, but none of them may steer helm. */
  #environment(): Environment {
    const inherited = Object.entries(this.#launch.environment).filter(
      ([name]) => !/^(HELM_|KUBECONFIG$|KUBERNETES_(MASTER|SERVICE_))/.test(name),
    );
    return {
      ...Object.fromEntries(inherited),
      KUBECONFIG: join(this.folder, 'kubeconfig'),
      KUBECACHEDIR: join(this.folder, 'discovery'),
      HELM_CONFIG_HOME: join(this.folder, 'config'),
      HELM_CACHE_HOME: join(this.folder, 'cache'),
      HELM_DATA_HOME: join(this.folder, 'data'),
      HELM_DRIVER: 'secret',
    };
  }
}

/** Helm's last word, without its log and its advice to use a flag that is not passed on. */
function complaintIn(errors: string): string {
  const start = errors.search(/^Error: /m);
  const complaint = start < 0 ? errors : errors.slice(start + 'Error: '.length);
  return complaint.replace(/\s*Use --debug flag.*/, '').trim();
}
