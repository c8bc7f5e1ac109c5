import type { Command } from 'commander';
import type { CommonOptions } from '../api/index.js';
import { diagnosticsOf } from '../model/diagnostic.js';
import { exitCodeOf, exitCodes } from './exit-codes.js';
import { Terminal, type TerminalFlags } from './terminal.js';

/** The flags that every command has. */
export interface SharedFlags extends TerminalFlags {
  readonly directory?: string;
  readonly deployment?: string;
  readonly state?: string;
  readonly offline?: boolean;
  readonly showSensitive?: boolean;
}

export interface Invocation<Flags> {
  readonly flags: Flags & SharedFlags;
  /** The flags as the library takes them, with the terminal listening. */
  readonly options: Flags & SharedFlags & CommonOptions & { readonly signal: AbortSignal };
  readonly terminal: Terminal;
}

/** How long drivers get to hand back what they have after a second signal. */
const graceMilliseconds = 2_000;

/** Runs a command's work, and turns its result or its failure into the exit code. */
export async function invoke<Flags>(
  command: Command,
  work: (invocation: Invocation<Flags>) => Promise<number | void>,
  { streamsEvents = false } = {},
): Promise<void> {
  const flags = command.optsWithGlobals() as Flags & SharedFlags;
  const terminal = new Terminal(flags, streamsEvents && flags.json === true);
  const [stop, abort] = [new AbortController(), new AbortController()];
  const interrupt = (): void => {
    if (!stop.signal.aborted) {
      terminal.tell(
        '\nStopping once the steps in flight are done. Interrupt again to stop at once.\n',
      );
      stop.abort();
      return;
    }
    abort.abort();
    setTimeout(() => process.exit(exitCodes.error), graceMilliseconds).unref();
  };
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(name, interrupt);

  const { emit, openGauge } = terminal;
  const options = { ...flags, emit, openGauge, signal: stop.signal, abortSignal: abort.signal };
  try {
    process.exitCode = (await work({ flags, options, terminal })) ?? exitCodes.success;
  } catch (thrown) {
    const diagnostics = diagnosticsOf(thrown);
    terminal.report(diagnostics);
    process.exitCode = exitCodeOf(diagnostics);
  }
}
