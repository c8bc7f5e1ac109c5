import { setTimeout as sleep } from 'node:timers/promises';
import { diagnosticsOf, error, type Diagnostic } from '../../model/diagnostic.js';
import type { Applied, LogLevel, ResourceObject, StepContext } from '../../model/driver.js';
import { runtimeProperties } from '../../model/script-program.js';
import type { ScriptStep, Workflow } from '../../model/script-program.js';
import { isKnown } from '../../model/secret.js';
import { member, type Value, type ValueMap } from '../../model/value.js';
import type { Assignment, Progress } from './assignment.js';
import { ScriptContext } from './ctx/context.js';
import { withWrites } from './ctx/writes.js';
import { delayOf } from './deadline.js';
import { membersAt, membersOf } from './fields.js';
import { hostKeyIn, withHostKey, type HostKeys, type Pinners } from './host-keys.js';
import { noteLinkWrites } from './links.js';
import type { LocalShell } from './local-shell.js';
import { propertiesOf } from './object.js';
import { cancellation, setbackOf, type Setback } from './outcome.js';
import { runnerOf } from './runners.js';
import type { Turns } from './turns.js';

/** What all the resources of one command share. */
export interface Execution extends LocalShell {
  readonly id: string;
  readonly blueprintDirectory: string;
  readonly workflow?: Workflow;
  /** By the id of a relationship's target. */
  readonly turns: Turns;
}

type Attempt =
  | { readonly kind: 'success' }
  | { readonly kind: 'refused'; readonly diagnostics: readonly Diagnostic[] }
  | { readonly kind: 'setback'; readonly setback: Setback; readonly lines: readonly string[] };

const linesShown = 20;
const resumeHint = 'Run the command again to resume here. Finished operations will not run again.';

/** One phase of one resource while it runs: its operations in order, and what they have set. */
export class Sequence {
  /** What the last operation has returned. */
  result: Value = null;
  readonly #assignment: Assignment;
  readonly #execution: Execution;
  readonly #context: StepContext;
  readonly #signal: AbortSignal;
  readonly #done: string[] = [];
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
    this.#properties = propertiesOf(assignment.prior);
    this.#memo = assignment.prior?.memo ?? {};
  }

  /** Throws only if what a script has written cannot be recorded. */
  async perform(): Promise<Applied> {
    const { prior, phase, steps } = this.#assignment;
    const goesOn = phase === 'uninstall' && this.#execution.workflow?.ignoresFailure === true;
    const ignored: Diagnostic[] = [];
    for (const step of steps) {
      if (this.#hasStarted && this.#context.stop?.aborted) {
        const stopped = error('interrupted', `The run was interrupted before ${step.key}.`, {
          hint: resumeHint,
        });
        return { object: this.#stoppedAt(step), diagnostics: [...ignored, stopped] };
      }
      // Before the first too, so that what a killed script has made can still be uninstalled.
      const unrecorded = await this.#context
        .checkpoint(this.#stoppedAt(step))
        .then(() => [], diagnosticsOf);
      const diagnostics = unrecorded.length > 0 ? unrecorded : await this.#complete(step);
      const isStopped = this.#signal.aborted || diagnostics[0]?.code === cancellation.code;
      if (diagnostics.length > 0 && (!goesOn || unrecorded.length > 0 || isStopped)) {
        const object = this.#hasStarted ? this.#stoppedAt(step) : prior;
        return { object, diagnostics: [...ignored, ...diagnostics] };
      }
      const hint = 'The uninstall goes on, so what it was to remove may still be there.';
      ignored.push(...diagnostics.map((it) => ({ ...it, severity: 'warning' as const, hint })));
      this.#done.push(step.key);
    }
    return { object: this.#assignment.after(this.#progress), diagnostics: ignored };
  }

  get #progress(): Progress {
    return { done: [...this.#done], properties: this.#properties, memo: this.#memo };
  }

  #stoppedAt(step: ScriptStep): ResourceObject {
    return this.#assignment.during(this.#progress, step.key);
  }

  async #complete(step: ScriptStep): Promise<readonly Diagnostic[]> {
    for (let retries = 0; ; retries++) {
      const before = this.#properties;
      const attempt = await this.#execution.turns.take(step.relationship?.target, () =>
        this.#attempt(step, retries),
      );
      if (step.relationship) this.#memo = noteLinkWrites(this.#memo, before, this.#properties);
      if (attempt.kind === 'success') return [];
      if (attempt.kind === 'refused') return attempt.diagnostics;

      const { reason, retryAfter, maxRetries = step.maxRetries } = attempt.setback;
      const hasRetries = maxRetries < 0 || retries < maxRetries;
      if (retryAfter === undefined || !hasRetries) {
        return [this.#describe(step, attempt.setback, attempt.lines, retries)];
      }
      if (this.#properties !== before) await this.#context.checkpoint(this.#stoppedAt(step));
      this.#context.log(`${step.key} ${reason}; trying again in ${retryAfter} s`, 'warning');
      if (!(await this.#wait(retryAfter))) return [this.#describe(step, cancellation, [], retries)];
    }
  }

  /** Lets another step run meanwhile. False if the run is to stop, which cuts the wait short. */
  async #wait(seconds: number): Promise<boolean> {
    const signal = AbortSignal.any([this.#signal, this.#context.idle()]);
    await sleep(delayOf(seconds), undefined, { signal }).catch(() => undefined);
    if (!signal.aborted) await this.#context.resume?.();
    return !signal.aborted;
  }

  /** What a script wrote is kept however it ended, since it may name something to clean up. */
  async #attempt(step: ScriptStep, retryNumber: number): Promise<Attempt> {
    if (this.#signal.aborted) return { kind: 'setback', setback: cancellation, lines: [] };
    const lines: string[] = [];
    const log = (line: string, level: LogLevel): void => {
      if (level !== 'debug' && lines.push(line) > linesShown) lines.shift();
      this.#context.log(line, level);
    };
    const ctx: ScriptContext = new ScriptContext({
      program: this.#assignment.program,
      step,
      phase: this.#execution.workflow?.name ?? this.#assignment.phase,
      executionId: this.#execution.id,
      retryNumber,
      ownProperties: this.#properties,
      blueprintDirectory: this.#execution.blueprintDirectory,
      workingDirectory: this.#execution.workingDirectory,
      evaluate: (expression) => this.#context.evaluate(expression),
      log,
      record: async () => {
        await this.#takeWrites(ctx);
        await this.#context.checkpoint(this.#stoppedAt(step));
      },
    });

    const attempt = await this.#launch(step, ctx, log, lines).catch((thrown: unknown): Attempt => ({
      kind: 'refused',
      diagnostics: diagnosticsOf(thrown),
    }));
    await this.#takeWrites(ctx);
    return attempt;
  }

  async #takeWrites(ctx: ScriptContext): Promise<void> {
    this.#properties = withWrites(this.#properties, ctx.ownWrites);
    const holder = ctx.target?.holder;
    for (const [key, value] of ctx.targetWrites) {
      if (holder) await this.#context.amend(holder.address, [runtimeProperties, key], value);
    }
  }

  async #launch(
    step: ScriptStep,
    ctx: ScriptContext,
    log: (line: string, level: LogLevel) => void,
    lines: readonly string[],
  ): Promise<Attempt> {
    const { program, phase } = this.#assignment;
    const inputs = membersOf(this.#context.evaluate(step.inputs));
    const runner = await runnerOf(step.runner);
    const diagnostics = runner.check(step.key, inputs, step.script);
    if (!isKnown(inputs)) {
      diagnostics.push(error('unknown-value', `An input of ${step.key} is still not known.`));
    }
    if (diagnostics.length > 0) {
      const parent = [phase, step.key, 'inputs'];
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
    this.result = ctx.verdict?.kind === 'return' ? ctx.verdict.value : null;
    const setback = setbackOf(step, ending, ctx.verdict);
    return setback ? { kind: 'setback', setback, lines } : { kind: 'success' };
  }

  #hostKeys(step: ScriptStep): HostKeys {
    const pinners = (): Pinners => ({
      memos: [this.#memo, ...this.#context.peers().map((it) => it.memo)],
      records: this.#context.records?.() ?? [],
    });
    return {
      find: (host) => hostKeyIn(pinners(), host),
      pin: async (host, key) => {
        const memo = withHostKey(this.#memo, pinners(), host, key);
        if (memo === this.#memo) return;
        this.#memo = memo;
        await this.#context.checkpoint(this.#stoppedAt(step));
      },
    };
  }

  /** The memo holds, by phase and key, the inputs that each script last ran with. */
  #noteStart(step: ScriptStep, inputs: ValueMap): void {
    const { phase } = this.#assignment;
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
    const { phase } = this.#assignment;
    const count = retries > 0 && code !== cancellation.code ? ` on attempt ${retries + 1}` : '';
    const output = lines.length > 0 ? [' Its last lines:', ...lines].join('\n') : '';
    return error(code, `Operation ${step.key} (${step.script}) ${reason}${count}.${output}`, {
      path: [phase, step.key],
      hint: resumeHint,
    });
  }
}
