import { failure } from '../../../model/diagnostic.js';
import { within } from '../deadline.js';
import type { Ending } from '../ending.js';
import { Lines } from '../../../plugin/lines.js';
import type { Script } from '../site.js';
import { answerCall } from './host-ctx.js';
import type { HostFolder } from './host-folder.js';
import type { Session } from './session.js';

/** In seconds: for a script to act on SIGTERM, and for a host to confirm that it has killed it. */
const [grace, confirmation] = [2, 10];

/** The script may have done anything, so it is not run again without the user's word. */
const lost: Ending = {
  kind: 'fault',
  reason: 'lost its connection to the host, where the script may still be running',
  isRecoverable: false,
};

/** A script that runs on a host, as the marks of `startCommands` tell of it. */
export class HostProcess {
  readonly #script: Script;
  readonly #folder: HostFolder;
  readonly #calls = new Set<Promise<void>>();
  readonly #ended: Promise<Ending>;
  readonly #pid: Promise<number>;

  constructor(session: Session, script: Script, folder: HostFolder) {
    this.#script = script;
    this.#folder = folder;
    let onPid: (pid: number) => void;
    this.#pid = new Promise((resolve) => (onPid = resolve));

    const follow = (stream: 'stdout' | 'stderr'): Promise<Ending> =>
      new Promise((resolve, reject) => {
        const lines = new Lines((line) => script.onLine(line, stream));
        let isOver = false;
        session.listen(stream, {
          onOutput: (bytes) => isOver || lines.write(bytes),
          onMark: (mark) => {
            const [kind, argument = ''] = mark.split(' ');
            if (isOver) return;
            if (kind === 'pid') onPid(Number(argument));
            if (kind === 'call') this.#answer(argument);
            if (kind === 'no-folder') reject(noFolder(script));
            if (kind !== 'exit') return;
            isOver = true;
            lines.end();
            resolve({ kind: 'exit', code: Number(argument) });
          },
        });
      });
    const exited = Promise.all([follow('stdout'), follow('stderr')]).then(([ending]) => ending);
    this.#ended = Promise.race([
      exited,
      session.closed.then(() => lost),
      folder.closed.then(() => lost),
    ]);
  }

  /** The rest of the group is ended only when the signal fires: it may hold a daemon. */
  async ending(signal: AbortSignal): Promise<Ending> {
    const done = new AbortController();
    const cancelled = new Promise<Ending>((resolve) => {
      const cancel = (): void => resolve({ kind: 'cancelled' });
      signal.addEventListener('abort', cancel, { signal: done.signal });
    });
    const ending = await Promise.race([this.#ended, cancelled]).finally(() => done.abort());

    const isStopped =
      ending.kind !== 'cancelled' ||
      (await within(grace + confirmation, this.#stop()).catch(() => false));
    if (!isStopped) return lost;
    await Promise.all(this.#calls);
    return ending;
  }

  async #stop(): Promise<boolean> {
    const pid = await this.#pid;
    // For a moment after it has told its id, the script does not yet lead a group.
    await this.#folder.run(`kill -TERM -${pid} || kill -TERM ${pid} || true`);
    await within(grace, this.#ended).catch(() => undefined);
    await this.#folder.run(`kill -KILL -${pid} || true`);
    return (await this.#ended) !== lost;
  }

  #answer(id: string): void {
    const call = answerCall(id, this.#script, this.#folder).finally(() => this.#calls.delete(call));
    this.#calls.add(call);
  }
}

function noFolder({ name, cwd }: Script): Error {
  return failure(
    'script-not-started',
    `${name} cannot run in ${cwd}: the host has no such folder.`,
  );
}
