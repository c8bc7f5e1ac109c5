export type Variables = Readonly<Record<string, string>>;

/**
 * One run of a script at a site: this machine, or a host. A site makes a folder that only the
 * script's user can enter, lays the launch's files in it, starts its command in a process group of
 * its own with no standard input, and passes the calls that `ctxProgram` describes to `answer`. It
 * waits for the script, but not for what that leaves running.
 */
export interface Script {
  readonly name: string;
  /** Takes the absolute path of the private folder. */
  launchFrom(folder: string): Launch;
  /** Where it starts, if not in the site's usual folder. A relative path starts from there. */
  readonly cwd: string | undefined;
  /** `merge` joins standard error to standard output, whatever becomes of that. */
  readonly stdout: 'log' | 'discard';
  readonly stderr: 'log' | 'discard' | 'merge';
  /** In seconds. When it has passed, or `signal` fires, the site ends the process group. */
  readonly timeout: number | null;
  readonly signal: AbortSignal;
  /**
   * Gives what `ctx` prints. A rejection makes it print `ctx: MESSAGE` as an error, and fail. Calls
   * may overlap. The site lets those in hand settle before it returns.
   */
  answer(call: CtxCall, disk: Disk): Promise<string | Buffer>;
  onLine(line: string, stream: 'stdout' | 'stderr'): void;
  /** From here on the script may have had an effect. */
  onStart(): void;
}

export interface Launch {
  /** By `/`-separated path in the private folder. Each is made executable, for its owner alone. */
  readonly files: ReadonlyMap<string, string>;
  /** Words, not shell text. The first is a path, or a name to find on the script's `PATH`. */
  readonly argv: readonly [string, ...string[]];
  /** Added to the site's own. They hold secrets in the clear, and a name need not suit a shell. */
  readonly variables: ReadonlyMap<string, string>;
  /** Then each of these folders goes at the front of the search path of that name, such as `PATH`. */
  readonly searchPaths: ReadonlyMap<string, string>;
}

export interface CtxCall {
  readonly args: readonly string[];
  /** The caller's working folder. */
  readonly directory: string;
}

/** The site's file system, for what `ctx` downloads. Paths are absolute. */
export interface Disk {
  /** Gives a new folder that only the script's user can enter, and that outlasts the script. */
  makeTemporaryFolder(): Promise<string>;
  /** Makes the folders above it too. One that exists is no error. */
  makeFolder(path: string): Promise<void>;
  /** Its folder must exist. */
  writeFile(path: string, content: Buffer): Promise<void>;
}
