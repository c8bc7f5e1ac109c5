/** Starts a server that cannot outlive this process. `isReady` is asked until it says yes. */
export function startServer(options: {
  readonly program: string;
  readonly flags: readonly string[];
  readonly logFile: string;
  readonly isReady: () => Promise<boolean>;
}): Promise<{ stop(): Promise<void> }>;

/** Distinct loopback ports that were free a moment ago. */
export function freePorts(count: number): Promise<number[]>;
