import { randomUUID } from 'node:crypto';
import { diagnosticsOf, failure } from '../../model/diagnostic.js';
import type {
  Applied,
  ApplyRequest,
  Driver,
  Examined,
  Session,
  StepContext,
} from '../../model/driver.js';
import { brokenPromises } from '../../model/equality.js';
import {
  errandMember,
  operationType,
  runsMember,
  type Workflow,
} from '../../model/script-program.js';
import { checkMachine } from './machine.js';
import { assignmentOf, errand, type Assignment } from './assignment.js';
import { objectOf, schemaVersion } from './object.js';
import { isErrand, planScripts } from './plan.js';
import { resumption } from './resumption.js';
import { Sequence, type Execution } from './sequence.js';
import type { Variables } from './site.js';
import { teardown } from './teardown.js';
import { Turns } from './turns.js';
import { checkInputs, readProgram } from './validation.js';
import { workFor } from './work.js';

export interface OperationOptions {
  /** The variables that a script has before its inputs are added. */
  readonly environment: Variables;
  /** Where `ctx download_resource` looks. It need not exist. */
  readonly blueprintDirectory: string;
  /** Where a script starts, unless `process.cwd` says otherwise. */
  readonly workingDirectory: string;
  readonly workflow?: Workflow;
  readonly downloads?: Execution['downloads'];
}

/** Raise this when a saved plan would come to run different scripts. */
const revision = '1';

/** The driver of `topoplan_operation`: a node's lifecycle scripts, run on this machine. */
export function createOperationDriver(options: OperationOptions): Driver {
  const execution: Execution = { ...options, id: randomUUID(), turns: new Turns() };
  const running = new Map<AbortController, Promise<Applied>>();

  const perform = async (
    assignment: Assignment,
    context: StepContext,
  ): Promise<{ applied: Applied } & Pick<Examined, 'result'>> => {
    const closing = new AbortController();
    const signal = AbortSignal.any([context.signal, closing.signal]);
    const sequence = new Sequence(assignment, execution, context, signal);
    const performed = sequence.perform();
    running.set(closing, performed);
    const applied = await performed.finally(() => running.delete(closing));
    return { applied, result: sequence.result };
  };

  const apply = async (request: ApplyRequest, context: StepContext): Promise<Applied> => {
    let assignment: Assignment | undefined;
    try {
      assignment = assignmentOf(request);
    } catch (thrown) {
      return { object: request.prior, diagnostics: diagnosticsOf(thrown) };
    }
    if (!assignment) return { object: null, diagnostics: [] };
    return (await perform(assignment, context)).applied;
  };

  const session: Session = {
    upgrade: async (_subject, stored) => {
      if (stored.schemaVersion <= schemaVersion) return stored;
      throw failure('newer-state', 'A newer topoplan recorded these scripts.', {
        hint: 'Upgrade topoplan.',
      });
    },
    read: async (_subject, prior) => prior,
    lookUp: async () => {
      throw failure('unsupported', `${operationType} is not a data source.`);
    },
    import: async () => {
      throw failure('unsupported', 'What scripts have made cannot be imported.');
    },
    adopt: async (_subject, inputs, properties) =>
      objectOf(inputs, { id: randomUUID(), properties, memo: {} }),
    plan: async (subject, request) => {
      const planned = planScripts(request, subject.warn);
      // An errand runs none of the operations that are due.
      if (isErrand(request.inputs)) return planned;
      const { inputs } = planned.object;
      await checkMachine(workFor(request.prior, inputs), inputs, execution, subject);
      return planned;
    },
    apply: (_subject, request, context) => apply(request, context),
  };

  return {
    origin: { name: 'topoplan', version: revision, digest: `operation-${revision}` },
    readsBack: false,
    validate: async (_subject, inputs) => {
      await checkInputs(inputs);
      return inputs;
    },
    teardown,
    resumption,
    identify: () => ({}),
    preview: (_subject, inputs) =>
      planScripts({ prior: null, inputs, ignoreChanges: [] }).object.value,
    // Fewer operations run where a value that was not known turns out to be the same.
    brokenPromises: (_subject, promised, planned) =>
      brokenPromises(promised, planned).filter(
        ([name]) => name !== runsMember && name !== errandMember,
      ),
    examine: async (object, late, context) => {
      const program = readProgram(late);
      const found: Examined[] = [];
      for (const step of program.update) {
        const { result, applied } = await perform(errand(object, program, [step]), context);
        found.push({ name: step.key, result, diagnostics: applied.diagnostics });
      }
      return found;
    },
    open: async () => session,
    close: async () => {
      for (const closing of running.keys()) closing.abort();
      await Promise.allSettled(running.values());
    },
  };
}
