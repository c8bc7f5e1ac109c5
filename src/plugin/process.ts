import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { Lines } from './lines.js';
import { Tail } from './quotation.js';

export interface Command {
  readonly executable: string;
  readonly args: readonly string[];
  /** The child's whole environment. */
  readonly environment: Readonly<Record<string, string>>;
  readonly workingDirectory: string;
  /** All that the child reads on stdin. */
  readonly input?: string;
}

/** Hears each line that a process prints. */
export type LineListener = (line: string, stream: 'stdout' | 'stderr') => void;

/**
 * Leaves a watchdog in the process group, and then becomes the plugin. The watchdog waits on
 * descriptor 3, which the kernel closes however the host ends. It exists before the plugin does,
 * and as a member of the group it keeps the plugin's pid from being given to another process.
 */
const launcher = `
folder=$1; shift
(read -r _ <&3; kill -s KILL $$; command -p rm -rf -- "$folder"; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-`;

const keptOutput = 64 * 1024;
/** A line may be a whole JSON document. */
const longestLine = 256 * 1024 * 1024;

/** A socket's path may have 103 bytes on macOS, and the folder and file name take about 40. */
const longestTemporaryRoot = 60;

/** How long to wait for the last output, which a daemon left by the plugin can hold open. */
const outputGraceMs = 500;

/** A child in a process group of its own, which never outlives this process. */
export class PluginProcess {
  /** The first line on stdout, or undefined if the process ended without one. */
  readonly firstLine: Promise<string | undefined>;
  /** Settles, with how it ended, once the process and its socket folder are gone. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #errorOutput = new Tail(keptOutput);

  /** `prepare` is given a private folder whose path is short enough for a socket. */
  constructor(prepare: (socketFolder: string) => Command, onLine?: LineListener) {
    const root = Buffer.byteLength(tmpdir()) <= longestTemporaryRoot ? tmpdir() : '/tmp';
    const folder = mkdtempSync(join(root, 'topoplan-'));
    const { executable, args, environment, workingDirectory, input } = prepare(folder);
    this.#child = spawn('/bin/sh', ['-c', launcher, 'sh', folder, executable, ...args], {
      cwd: workingDirectory,
      env: environment,
      detached: true,
      stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe', 'pipe'],
    });
    // A child that ends without reading it all says why by itself.
    this.#child.stdin?.on('error', () => {}).end(input);
    this.#child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
      this.#errorOutput.add(chunk);
    });
    if (onLine) this.#relay(onLine);
    this.ended = this.#awaitEnd().finally(() => rmSync(folder, { recursive: true, force: true }));
    this.firstLine = Promise.race([this.#readLine(), this.ended.then(() => undefined)]);
  }

  /** The end of what the process wrote on stderr. */
  get errorOutput(): string {
    return this.#errorOutput.text;
  }

  /** Asks the process to stop, as Ctrl-C would. */
  interrupt(): void {
    this.#child.kill('SIGINT');
  }

  /** Gives the process this long to end by itself, and then kills it. */
  async end(graceMs: number): Promise<void> {
    await within(graceMs, this.ended);
    this.#child.kill('SIGKILL');
    await this.ended;
  }

  #relay(onLine: LineListener): void {
    const { stdout, stderr } = this.#child;
    if (stderr) forEachLine(stderr, (line) => onLine(line, 'stderr'));
    if (stdout) forEachLine(stdout, (line) => onLine(line, 'stdout'));
  }

  #readLine(): Promise<string> {
    return new Promise((resolve) => {
      let text = '';
      const read = (chunk: string): void => {
        text += chunk;
        if (!text.includes('\n') && text.length < keptOutput) return;
        this.#child.stdout?.off('data', read).resume();
        resolve(text.split('\n', 1).join('').trim());
      };
      this.#child.stdout?.setEncoding('utf8').on('data', read);
    });
  }

  async #awaitEnd(): Promise<string> {
    const child = this.#child;
    const closed = new Promise((resolve) => child.once('close', resolve));
    const how = await new Promise<string>((resolve) => {
      child.on('error', ({ message }) => resolve(message));
      child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
    });
    // Closing the watchdog's pipe ends whatever else is in the group.
    child.stdio[3]?.destroy();
    await within(outputGraceMs, closed);
    child.stdout?.destroy();
    child.stderr?.destroy();
    return how;
  }
}

/** Hears each line of a stream, the unfinished last one too. */
export function forEachLine(stream: Readable, hear: (line: string) => void): void {
  const lines = new Lines(hear, longestLine);
  const end = (): void => lines.end();
  stream.setEncoding('utf8').on('data', (chunk: string) => lines.write(Buffer.from(chunk)));
  stream.on('end', end).on('close', end);
}

/** The promise's value, or undefined if it takes longer than this. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}
