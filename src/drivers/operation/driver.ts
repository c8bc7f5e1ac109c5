import { randomUUID } from 'node:crypto';
import { diagnosticsOf, failure } from '../../model/diagnostic.js';
import type { Applied, ApplyRequest, Driver, Session, StepContext } from '../../model/driver.js';
import { brokenPromises } from '../../model/equality.js';
import { operationType } from '../../model/script-program.js';
import { schemaVersion } from './object.js';
import { planScripts } from './plan.js';
import { resumption } from './resumption.js';
import { Sequence, type Assignment, type Execution } from './sequence.js';
import { teardown } from './teardown.js';
import { Turns } from './turns.js';
import { checkInputs, readProgram } from './validation.js';
import { removalOf, workFor } from './work.js';

export interface OperationOptions {
  /** The variables that a script has before its inputs are added. */
  readonly environment: Readonly<Record<string, string>>;
  /** Where `ctx download_resource` looks. It need not exist. */
  readonly blueprintDirectory: string;
  /** Where a script starts, unless `process.cwd` says otherwise. */
  readonly workingDirectory: string;
}

/** Raise this when a saved plan would come to run different scripts. */
const revision = '1';

/** The driver of `topoplan_operation`: a node's lifecycle scripts, run on this machine. */
export function createOperationDriver(options: OperationOptions): Driver {
  const execution: Execution = { ...options, id: randomUUID(), turns: new Turns() };
  const running = new Map<AbortController, Promise<Applied>>();

  const apply = async (request: ApplyRequest, context: StepContext): Promise<Applied> => {
    let assignment: Assignment | undefined;
    try {
      assignment = assignmentOf(request);
    } catch (thrown) {
      return { object: request.prior, diagnostics: diagnosticsOf(thrown) };
    }
    if (!assignment) return { object: null, diagnostics: [] };

    const closing = new AbortController();
    const signal = AbortSignal.any([context.signal, closing.signal]);
    const result = new Sequence(assignment, execution, context, signal).perform();
    running.set(closing, result);
    return result.finally(() => running.delete(closing));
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
    plan: async (_subject, request) => planScripts(request),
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
    brokenPromises: (_subject, promised, planned) => brokenPromises(promised, planned),
    open: async () => session,
    close: async () => {
      for (const closing of running.keys()) closing.abort();
      await Promise.allSettled(running.values());
    },
  };
}

function assignmentOf({ prior, planned, late }: ApplyRequest): Assignment | undefined {
  const program = readProgram(late);
  if (!planned) {
    const keys = program.uninstall.map(({ key }) => key);
    return prior
      ? { prior, inputs: prior.inputs, program, run: removalOf(prior, keys) }
      : undefined;
  }
  const { inputs } = planned.object;
  const run = workFor(prior, inputs);
  if (run.kind === 'replace') throw new Error('a replacement was applied as an update');
  return { prior, inputs, program, run };
}
