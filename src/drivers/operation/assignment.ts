import { randomUUID } from 'node:crypto';
import type { ApplyRequest, ResourceObject } from '../../model/driver.js';
import type { Phase, ScriptProgram, ScriptStep } from '../../model/script-program.js';
import type { ValueMap } from '../../model/value.js';
import { lostLinks, partlyUnlinked, withoutLinks } from './links.js';
import { idOf, objectOf, withAside, withProgress } from './object.js';
import { isErrand } from './plan.js';
import { readProgram } from './validation.js';
import { removalOf, unlinksOf, workFor, type Run } from './work.js';

/** The operations that one step runs, and what the object is meanwhile. */
export interface Assignment {
  readonly prior: ResourceObject | null;
  readonly program: ScriptProgram;
  readonly phase: Phase;
  readonly steps: readonly ScriptStep[];
  /** While the operation with the key `next` may have had some of its effect. */
  during(progress: Progress, next: string): ResourceObject;
  after(progress: Progress): ResourceObject | null;
}

export interface Progress {
  /** The keys of the steps that have succeeded. */
  readonly done: readonly string[];
  readonly properties: ValueMap;
  readonly memo: ValueMap;
}

/** Undefined where there is nothing to delete. */
export function assignmentOf(request: ApplyRequest): Assignment | undefined {
  const { prior, planned, successor } = request;
  const program = readProgram(request.late);
  if (prior && successor) return release(prior, successor.inputs, program);
  if (!planned) return prior ? phaseOf(prior, prior.inputs, program, removalOf(prior)) : undefined;
  if (prior && isErrand(planned.inputs)) return errand(prior, program, program.update);
  const { inputs } = planned.object;
  const run = workFor(prior, inputs);
  if (run.kind === 'replace') throw new Error('a replacement was applied as an update');
  return phaseOf(prior, inputs, program, run);
}

function phaseOf(
  prior: ResourceObject | null,
  inputs: ValueMap,
  program: ScriptProgram,
  { phase, done: earlier, due }: Run,
): Assignment {
  const id = prior ? idOf(prior) : randomUUID();
  const candidates = phase === 'update' ? [...program.update, ...program.install] : program[phase];
  return {
    prior,
    program,
    phase,
    steps: among(candidates, due),
    during: ({ done, ...parts }, operation) => {
      const unfinished = { phase, operation, done: [...earlier, ...done] };
      return objectOf(inputs, { id, ...parts }, { ...unfinished, due: due.slice(done.length) });
    },
    after: ({ properties, memo }) =>
      phase === 'uninstall' ? null : objectOf(inputs, { id, properties, memo }),
  };
}

/** Undoes the links that the object is to lose, with the operations that made them. */
function release(prior: ResourceObject, next: ValueMap, program: ScriptProgram): Assignment {
  return {
    prior,
    program,
    phase: 'uninstall',
    steps: among(program.uninstall, unlinksOf(prior, next)),
    during: (progress, key) => {
      const inputs = partlyUnlinked(prior.inputs, progress.done, [...progress.done, key]);
      return withAside(withProgress(prior, progress, inputs), key);
    },
    after: (progress) => {
      const inputs = withoutLinks(prior.inputs, lostLinks(prior.inputs, next));
      return withAside(withProgress(prior, progress, inputs), undefined);
    },
  };
}

export function errand(
  prior: ResourceObject,
  program: ScriptProgram,
  steps: readonly ScriptStep[],
): Assignment {
  return {
    prior,
    program,
    phase: 'update',
    steps,
    during: (progress, key) => withAside(withProgress(prior, progress), key),
    after: (progress) => withAside(withProgress(prior, progress), undefined),
  };
}

function among(steps: readonly ScriptStep[], keys: readonly string[]): ScriptStep[] {
  const wanted = new Set(keys);
  return steps.filter(({ key }) => wanted.has(key));
}
