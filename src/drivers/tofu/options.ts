export interface ModuleOptions {
  readonly environment: Readonly<Record<string, string>>;
  /** The project's folder. */
  readonly workingDirectory: string;
  readonly cacheDirectory: string;
  /** Absolute. */
  readonly pluginDirectories: readonly string[];
  readonly offline: boolean;
  /** Fires when all must stop at once. */
  readonly abort: AbortSignal;
}
