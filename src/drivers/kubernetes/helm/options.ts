export interface ReleaseOptions {
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** The project's folder. */
  readonly workingDirectory: string;
  readonly cacheDirectory: string;
  readonly offline: boolean;
  /** Ends every helm process and download. */
  readonly abort: AbortSignal;
}
