import { posix } from 'node:path';
import { keeperProgram } from '../shell-programs.js';
import { printing, quote, quotePath } from '../shell-text.js';
import type { Disk } from '../site.js';
import type { Session } from './session.js';

/** A shell reads its input slowly, so a longer file gets a channel of its own. */
const longestPrinted = 64 * 1024;

/**
 * A script's private folder on a host, and the shell that does topoplan's chores there. That shell
 * holds the keeper's input open, so the folder goes when the connection does.
 */
export class HostFolder implements Disk {
  /** Resolves if the shell ends. */
  readonly closed: Promise<void>;
  readonly #session: Session;
  readonly #openSession: () => Promise<Session>;
  readonly #waiting: ((status: string, output: Buffer) => void)[] = [];
  #upload: Promise<unknown> = Promise.resolve();
  #path = '/';

  constructor(session: Session, openSession: () => Promise<Session>) {
    this.closed = session.closed;
    this.#session = session;
    this.#openSession = openSession;
    const output: Buffer[] = [];
    session.listen('stdout', {
      onOutput: (bytes) => output.push(bytes),
      onMark: (status) => this.#waiting.shift()?.(status, Buffer.concat(output.splice(0))),
    });
  }

  /** Runs commands after those asked for earlier, and gives what they print, or rejects with it. */
  run(commands: string): Promise<Buffer> {
    const session = this.#session;
    session.send(`{ ${commands}\n} </dev/null 2>&1\n${session.marking('$?')}`);
    const answered = new Promise<Buffer>((resolve, reject) => {
      this.#waiting.push((status, output) =>
        status === '0' ? resolve(output) : reject(new Error(output.toString().trim())),
      );
    });
    return unlessClosed(session, answered);
  }

  /** Makes the folder, which is then the shell's working folder, and gives its path. */
  async open(parent: string | undefined): Promise<string> {
    const base = parent === undefined ? '"${CFY_EXEC_TEMP:-${TMPDIR:-/tmp}}"' : quotePath(parent);
    const path = await this.run(`
      mkdir -p -- ${base} && cd -- ${base} >/dev/null && base=$PWD &&
      folder=$(mktemp -d "\${base%/}/topoplan-script-XXXXXXXX") && cd "$folder" && {
        mkfifo hold said || { rm -rf "$folder"; false; }
      } && {
        /bin/sh -c ${quote(keeperProgram)} topoplan-keeper "$folder" <hold >said 2>/dev/null &
        exec 3>hold 4<said
        read -r _ <&4 && printf %s "$folder"
      }`);
    this.#path = path.toString();
    return this.#path;
  }

  /** Takes paths inside the folder. */
  async lay(files: ReadonlyMap<string, string>): Promise<void> {
    const folders = [...new Set([...files.keys()].map((path) => quote(posix.dirname(path))))];
    await this.run(`mkdir -p ${folders.join(' ')}`);
    await Promise.all([...files].map(([path, text]) => this.writeFile(path, Buffer.from(text))));
    const paths = [...files.keys()].map(quote);
    await this.run(`
      chmod 700 ${paths.join(' ')} &&
      { [ -x ${paths[0]} ] || { echo "$base does not allow programs to run"; false; }; }`);
  }

  /** Resolves once the folder is gone. */
  async close(): Promise<void> {
    await this.run('cd /; exec 3>&-; cat <&4');
  }

  async makeTemporaryFolder(): Promise<string> {
    const path = await this.run('mktemp -d "${base%/}/topoplan-resource-XXXXXXXX"');
    return path.toString().trimEnd();
  }

  async makeFolder(path: string): Promise<void> {
    await this.run(`mkdir -p ${quote(path)}`);
  }

  async writeFile(path: string, content: Buffer): Promise<void> {
    if (content.length <= longestPrinted) {
      await this.run(`${printing(content)} >${quote(path)}`);
      return;
    }
    // One at a time, as a server allows a connection only a few channels.
    const upload = this.#upload.then(() => this.#stream(path, content));
    this.#upload = upload.catch(() => undefined);
    await upload;
  }

  async #stream(path: string, content: Buffer): Promise<void> {
    const session = await this.#openSession();
    const said: Buffer[] = [];
    const written = new Promise<void>((resolve, reject) => {
      session.listen('stdout', {
        onOutput: (bytes) => said.push(bytes),
        onMark: (word) => {
          if (word === 'send') session.channel.end(content);
          else if (word === '0') resolve();
          else reject(new Error(Buffer.concat(said).toString().trim()));
        },
      });
    });
    const target = quote(posix.resolve(this.#path, path));
    // The shell must exit however the copy ends, or it would take the rest for commands.
    session.send(`${session.marking('send')}; cat 2>&1 >${target}; ${session.marking('$?')}; exit`);
    await unlessClosed(session, written);
    await session.closed;
  }
}

function unlessClosed<T>(session: Session, work: Promise<T>): Promise<T> {
  const lost = session.closed.then(() => Promise.reject(new Error('the connection was lost')));
  return Promise.race([work, lost]);
}
