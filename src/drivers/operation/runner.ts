import type { Diagnostic } from '../../model/diagnostic.js';
import type { LogLevel } from '../../model/driver.js';
import type { FileTree } from '../../model/files.js';
import type { ClusterDescription } from '../../model/fleet.js';
import type { ScriptStep } from '../../model/script-program.js';
import type { ValueMap } from '../../model/value.js';
import type { ScriptContext } from './ctx/context.js';
import type { Ending } from './ending.js';
import type { HostKeys } from './host-keys.js';
import type { LocalShell } from './local-shell.js';

/** Runs one kind of task. Order, retries and the record of progress are the sequence's. */
export interface Runner {
  /**
   * Checks inputs as far as they are known: at plan, and again before each run. `operation` names
   * the step in messages, and the diagnostics have paths into `inputs`. `name` is the task's.
   */
  check(operation: string, inputs: ValueMap, name: string): Diagnostic[];
  /** What this machine lacks for a step that a plan would run. It changes nothing. */
  foresee?(inputs: ValueMap, shell: LocalShell, name: string): Promise<Diagnostic[]>;
  /** One attempt. It honours `step.timeout`. Throwing a `TopoplanError` fails it with no retry. */
  run(job: Job): Promise<Ending>;
}

/** One attempt at one operation. Values are known, and their secrets still concealed. */
export interface Job {
  readonly step: ScriptStep;
  readonly text: string;
  readonly files: FileTree;
  readonly inputs: ValueMap;
  readonly settings: ValueMap;
  /** Reads properties, and collects what the task writes. */
  readonly ctx: ScriptContext;
  readonly cluster: ClusterDescription | undefined;
  readonly shell: LocalShell;
  readonly hostKeys: HostKeys;
  /** Fires when the task must stop at once. */
  readonly signal: AbortSignal;
  /** One line. Known secrets are taken out of it. */
  log(line: string, level: LogLevel): void;
  /** To be called before the first thing that may have an effect. */
  onStart(): void;
}
