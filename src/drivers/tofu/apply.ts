import { diagnosticsOf, error, hasErrors, TopoplanError } from '../../model/diagnostic.js';
import type { Applied, ApplyRequest, StepContext, Subject } from '../../model/driver.js';
import type { ValueMap } from '../../model/value.js';
import { at, membersAt, plainAt } from './fields.js';
import { planFileName } from './plan.js';
import type { Ended } from './program.js';
import { notesOf, parallelismOf } from './record.js';
import { savedObjects } from './saved-objects.js';
import type { Stage, Staging } from './session.js';
import { noContents } from './shown.js';

export async function applyModule(
  staging: Staging,
  subject: Subject,
  request: ApplyRequest,
  context: StepContext,
): Promise<Applied> {
  const { prior, planned } = request;
  const object = planned?.object ?? prior;
  if (!object) return { object: null, diagnostics: [] };
  const { code, ...notes } = notesOf(object);
  if (!code) {
    const message =
      'Its state was imported, and no apply has yet stored its code to destroy it with.';
    return {
      object: prior,
      diagnostics: [error('not-applied', message, { hint: 'Apply first.' })],
    };
  }
  let hasStarted = false;
  const module = { inputs: object.inputs, notes: { ...notes, code }, prior, isStored: !planned };
  try {
    return await staging.on(subject, module, (stage) => {
      hasStarted = true;
      const { workspace, variables } = stage;
      const work = planned
        ? [workspace.file(planFileName(prior))]
        : ['-destroy', '-auto-approve', ...variables];
      const args = ['apply', '-json', ...parallelismOf(object.inputs), ...work];
      return carryOut(stage, args, request, context, plainAt(object.inputs, 'quiet') === true);
    });
  } catch (thrown) {
    if (hasStarted) throw thrown;
    return { object: prior, diagnostics: diagnosticsOf(thrown) };
  }
}

async function carryOut(
  stage: Stage,
  args: readonly string[],
  { prior, planned }: ApplyRequest,
  context: StepContext,
  isQuiet: boolean,
): Promise<Applied> {
  const { workspace } = stage;
  const before = workspace.state.text;
  const held = prior?.value ?? noContents;
  const unfinished = (): ValueMap => ({
    ...noContents,
    outputs: at(held, 'outputs'),
    objects: savedObjects(workspace.state.text ?? '{}', membersAt(held, 'objects')),
    unfinished: true,
  });
  // What the program makes from here on could not be recorded, so it is stopped.
  const unrecorded = new AbortController();
  workspace.state.onWrite = async () =>
    context.checkpoint(await stage.object(unfinished())).catch(() => unrecorded.abort());
  const stop = AbortSignal.any([context.signal, unrecorded.signal]);
  const run = (...more: string[]): Promise<Ended> =>
    workspace.run(
      [...args, ...more],
      'module-failed',
      stop,
      (message) => !isQuiet && context.log(message),
    );
  // A destroy reads data sources first, and what they looked up may have gone before the module.
  const { how, diagnostics } = await run()
    .then((ended) => (!planned && ended.isLookUpFailure ? run('-refresh=false') : ended))
    .finally(() => (workspace.state.onWrite = undefined));

  // Only a program that ends by itself has saved all that it did. A crash has the exit code 11.
  if (!/^exit code [01]$/.test(how)) throw new TopoplanError(diagnostics);
  const hasFailed = hasErrors(diagnostics);
  if (hasFailed && workspace.state.text === before) return { object: prior, diagnostics };
  if (!planned && !hasFailed) return { object: null, diagnostics };
  return { object: await stage.object(), diagnostics };
}
