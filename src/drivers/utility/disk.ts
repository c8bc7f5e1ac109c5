import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { failure, messageOf } from '../../model/diagnostic.js';

export interface Place {
  /** Absolute. */
  readonly path: string;
  readonly usesSudo: boolean;
}

export interface FoundFile {
  readonly bytes: Buffer;
  /** In octal, without leading zeros. */
  readonly mode: string;
  /** Each by its name, and then by its number. */
  readonly user: readonly string[];
  readonly group: readonly string[];
}

export interface Writing {
  readonly bytes: Buffer;
  readonly mode: string;
  /** As `chown` takes it. Empty for whoever writes. */
  readonly owner: string;
  /** Whether to fail if the path is taken. */
  readonly isNew: boolean;
  readonly makesFolder: boolean;
}

/** Prints nothing for a file that is not there. One in a folder that cannot be entered may be. */
const reading = `
near=$1
until [ -e "$near" ] || [ -L "$near" ]; do near=$(dirname "$near"); done
if [ "$near" != "$1" ]; then cd "$near"; exit; fi
[ -f "$1" ] || { echo 'it is no regular file' >&2; exit 1; }
stat -L -c '%a:%U:%u:%G:%g' "$1" 2>/dev/null || stat -L -f '%Mp%Lp:%Su:%u:%Sg:%g' "$1"
cat "$1"`;

/** The file appears whole, with its owner and mode. The size tells whether all of it arrived. */
const writing = `
path=$1 size=$2 mode=$3 owner=$4 is_new=$5 makes_folder=$6
umask 077
if $makes_folder; then mkdir -p "$(dirname "$path")"; fi
draft=$(mktemp "$path.XXXXXX")
trap 'rm -f "$draft"' EXIT
trap 'exit 1' HUP INT TERM
cat > "$draft"
[ $(wc -c < "$draft") -eq "$size" ]
[ -z "$owner" ] || chown "$owner" "$draft"
chmod "$mode" "$draft"
if $is_new; then ln "$draft" "$path"; else mv -f "$draft" "$path"; fi`;

const removing = `
rm -f "$1"
if $2; then rmdir "$(dirname "$1")" 2>/dev/null || true; fi`;

/** This machine's files. It goes through a shell, so that the same steps serve with sudo. */
export class Disk {
  readonly #environment: Readonly<Record<string, string>>;
  readonly #directory: string;

  constructor(environment: Readonly<Record<string, string>>, directory: string) {
    this.#environment = environment;
    this.#directory = directory;
  }

  resolve(path: string): string {
    const home = (): string => this.#environment['HOME'] || homedir();
    return resolve(this.#directory, path.replace(/^~(?=\/|$)/, home));
  }

  async read(place: Place): Promise<FoundFile | undefined> {
    const output = await this.#run('read', place, reading, []);
    if (output.length === 0) return undefined;
    const end = output.indexOf('\n');
    const [mode = '', ...owners] = output.toString('utf8', 0, end).split(':');
    return {
      bytes: output.subarray(end + 1),
      mode: usualMode(mode),
      user: owners.slice(0, 2),
      group: owners.slice(2),
    };
  }

  async write(place: Place, { bytes, mode, owner, isNew, makesFolder }: Writing): Promise<void> {
    const words = [bytes.length, mode, owner, isNew, makesFolder].map(String);
    await this.#run('written', place, writing, words, bytes);
  }

  /** With `hasOwnFolder` its folder goes too, unless something else is in it. */
  async remove(place: Place, hasOwnFolder = false): Promise<void> {
    await this.#run('removed', place, removing, [String(hasOwnFolder)]);
  }

  async #run(
    participle: string,
    { path, usesSudo }: Place,
    script: string,
    words: readonly string[],
    input?: Buffer,
  ): Promise<Buffer> {
    const shell = ['/bin/sh', '-ec', script, 'sh', path, ...words];
    const [program = '', ...args] = usesSudo ? ['sudo', '-n', '--', ...shell] : shell;
    try {
      // In a session of its own, a Ctrl-C lets it finish.
      const child = spawn(program, args, { env: this.#environment, detached: !usesSudo });
      child.stdin.on('error', () => {}).end(input);
      const [output, complaint] = await Promise.all([
        buffer(child.stdout),
        text(child.stderr),
        once(child, 'close'),
      ]);
      if (child.exitCode === 0) return output;
      throw new Error(complaint.trim() || `${program} failed`);
    } catch (thrown) {
      throw failure('file-failed', `${path} cannot be ${participle}: ${messageOf(thrown)}`, {
        path: ['path'],
        ...(usesSudo && { hint: 'use_sudo needs a sudo that asks for no password.' }),
      });
    }
  }
}

export function usualMode(octal: string): string {
  return Number.parseInt(octal, 8).toString(8).padStart(3, '0');
}
