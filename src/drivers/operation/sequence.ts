import { setTimeout as sleep } from 'node:timers/promises';
import { diagnosticsOf, error, type Diagnostic } from '../../model/diagnostic.js';
import type { Applied, LogLevel, ResourceObject, StepContext } from '../../model/driver.js';
import { runtimeProperties } from '../../model/script-program.js';
import type { ScriptProgram, ScriptStep } from '../../model/script-program.js';
import { isKnown } from '../../model/secret.js';
import { mapOf, member, type ValueMap } from '../../model/value.js';
import { ScriptContext } from './ctx/context.js';
import { hostKeyIn, withHostKey, type HostKeys } from './host-keys.js';
import type { LocalShell } from './local-shell.js';
import { membersAt, membersOf, objectOf, propertiesOf } from './object.js';
import { cancellation, setbackOf, type Setback } from './outcome.js';
import { delayOf } from './process-group.js';
import { runnerOf } from './runners.js';
import type { Turns } from './turns.js';
import type { Run } from './work.js';

/** What all the resources of one command share. */
export interface Execution extends LocalShell {
  readonly id: string;
  readonly blueprintDirectory: string;
  /** By the id of a relationship's target. */
  readonly turns: Turns;
}

export interface Assignment {
  readonly prior: ResourceObject | null;
  readonly inputs: ValueMap;
  readonly program: ScriptProgram;
  readonly run: Run;
}

type Attempt =
  | { readonly kind: 'success' }
  | { readonly kind: 'refused'; readonly diagnostics: readonly Diagnostic[] }
  | { readonly kind: 'setback'; readonly setback: Setback; readonly lines: readonly string[] };

const linesShown = 20;

/** One phase of one resource while it runs: its operations in order, and what they have set. */
export class Sequence {
  readonly #assignment: Assignment;
  readonly #execution: Execution;
  readonly #context: StepContext;
  readonly #signal: AbortSignal;
  readonly #done: string[];
  #properties: ValueMap;
  #memo: ValueMap;
  #hasStarted = false;

  constructor(
    assignment: Assignment,
    execution: Execution,
    context: StepContext,
    signal: AbortSignal,
  ) {
    this.#assignment = assignment;
    this.#execution = execution;
    this.#context = context;
    this.#signal = signal;
    this.#done = [...assignment.run.done];
    this.#properties = propertiesOf(assignment.prior);
    this.#memo = assignment.prior?.memo ?? {};
  }

  /** Throws only if what a script has written cannot be recorded. */
  async perform(): Promise<Applied> {
    const { prior, inputs, program, run } = this.#assignment;
    const steps = program[run.phase].filter(({ key }) => run.due.includes(key));
    for (const step of steps) {
      // Before the first too, so that what a killed script has made can still be uninstalled.
      const diagnostics = await this.#context
        .checkpoint(this.#stoppedAt(step))
        .then(() => this.#complete(step), diagnosticsOf);
      if (diagnostics.length > 0) {
        return { object: this.#hasStarted ? this.#stoppedAt(step) : prior, diagnostics };
      }
      this.#done.push(step.key);
    }
    if (run.phase === 'uninstall') return { object: null, diagnostics: [] };
    return { object: objectOf(inputs, this.#properties, this.#memo), diagnostics: [] };
  }

  #stoppedAt(step: ScriptStep): ResourceObject {
    const { inputs, run } = this.#assignment;
    const unfinished = { phase: run.phase, operation: step.key, done: [...this.#done] };
    return objectOf(inputs, this.#properties, this.#memo, unfinished);
  }

  async #complete(step: ScriptStep): Promise<readonly Diagnostic[]> {
    for (let retries = 0; ; retries++) {
      const before = this.#properties;
      const attempt = await this.#execution.turns.take(step.relationship?.target, () =>
        this.#attempt(step, retries),
      );
      if (attempt.kind === 'success') return [];
      if (attempt.kind === 'refused') return attempt.diagnostics;

      const { reason, retryAfter } = attempt.setback;
      const hasRetries = step.maxRetries < 0 || retries < step.maxRetries;
      if (retryAfter === undefined || !hasRetries) {
        return [this.#describe(step, attempt.setback, attempt.lines, retries)];
      }
      if (this.#properties !== before) await this.#context.checkpoint(this.#stoppedAt(step));
      this.#context.log(`${step.key} ${reason}; trying again in ${retryAfter} s`, 'warning');
      // A cancellation cuts the wait short, and the next attempt reports it.
      await sleep(delayOf(retryAfter), undefined, { signal: this.#signal }).catch(() => undefined);
    }
  }

  /** What a script wrote is kept however it ended, since it may name something to clean up. */
  async #attempt(step: ScriptStep, retryNumber: number): Promise<Attempt> {
    if (this.#signal.aborted) return { kind: 'setback', setback: cancellation, lines: [] };
    const lines: string[] = [];
    const log = (line: string, level: LogLevel): void => {
      if (level !== 'debug' && lines.push(line) > linesShown) lines.shift();
      this.#context.log(line, level);
    };
    const ctx = new ScriptContext({
      program: this.#assignment.program,
      step,
      phase: this.#assignment.run.phase,
      executionId: this.#execution.id,
      retryNumber,
      ownProperties: this.#properties,
      blueprintDirectory: this.#execution.blueprintDirectory,
      evaluate: (expression) => this.#context.evaluate(expression),
      log,
    });

    const attempt = await this.#launch(step, ctx, log, lines).catch((thrown: unknown): Attempt => ({
      kind: 'refused',
      diagnostics: diagnosticsOf(thrown),
    }));
    if (ctx.ownWrites.size > 0) this.#properties = { ...this.#properties, ...mapOf(ctx.ownWrites) };
    const holder = ctx.target?.holder;
    for (const [key, value] of ctx.targetWrites) {
      if (holder) await this.#context.amend(holder.address, [runtimeProperties, key], value);
    }
    return attempt;
  }

  async #launch(
    step: ScriptStep,
    ctx: ScriptContext,
    log: (line: string, level: LogLevel) => void,
    lines: readonly string[],
  ): Promise<Attempt> {
    const { program, run } = this.#assignment;
    const inputs = membersOf(this.#context.evaluate(step.inputs));
    const runner = await runnerOf(step.runner);
    const diagnostics = runner.check(step.key, inputs);
    if (!isKnown(inputs)) {
      diagnostics.push(error('unknown-value', `An input of ${step.key} is still not known.`));
    }
    if (diagnostics.length > 0) {
      const parent = [run.phase, step.key, 'inputs'];
      const placed = diagnostics.map((each) => ({
        ...each,
        path: [...parent, ...(each.path ?? [])],
      }));
      return { kind: 'refused', diagnostics: placed };
    }

    const ending = await runner.run({
      step,
      text: member(program.scripts, step.sha256) ?? '',
      files: member(program.files, step.sha256) ?? {},
      inputs,
      settings: membersOf(this.#context.evaluate(step.settings)),
      ctx,
      cluster: program.cluster,
      shell: this.#execution,
      hostKeys: this.#hostKeys(step),
      signal: this.#signal,
      log,
      onStart: () => this.#noteStart(step, inputs),
    });
    const setback = setbackOf(step, ending, ctx.verdict);
    return setback ? { kind: 'setback', setback, lines } : { kind: 'success' };
  }

  #hostKeys(step: ScriptStep): HostKeys {
    return {
      find: (host) => hostKeyIn([this.#memo, ...this.#context.peers().map((it) => it.memo)], host),
      pin: async (host, key) => {
        if (hostKeyIn([this.#memo], host) === key) return;
        this.#memo = withHostKey(this.#memo, host, key);
        await this.#context.checkpoint(this.#stoppedAt(step));
      },
    };
  }

  /** The memo holds, by phase and key, the inputs that each script last ran with. */
  #noteStart(step: ScriptStep, inputs: ValueMap): void {
    const { phase } = this.#assignment.run;
    this.#hasStarted = true;
    this.#memo = {
      ...this.#memo,
      [phase]: { ...membersAt(this.#memo, phase), [step.key]: inputs },
    };
    this.#context.log(`running ${step.key}: ${step.script}`, 'info');
  }

  #describe(
    step: ScriptStep,
    { code, reason }: Setback,
    lines: readonly string[],
    retries: number,
  ): Diagnostic {
    const { phase } = this.#assignment.run;
    const count = retries > 0 && code !== cancellation.code ? ` on attempt ${retries + 1}` : '';
    const output = lines.length > 0 ? [' Its last lines:', ...lines].join('\n') : '';
    return error(code, `Operation ${step.key} (${step.script}) ${reason}${count}.${output}`, {
      path: [phase, step.key],
      hint: 'Run the command again to resume here. Finished operations will not run again.',
    });
  }
}
