import { failure } from '../../model/diagnostic.js';
import { sha256 } from '../../model/digest.js';
import type { Planned, PlanRequest, ResourceObject, Subject } from '../../model/driver.js';
import { canonicalText, sameValue } from '../../model/equality.js';
import { keepPrior } from '../../model/ignored-changes.js';
import { isKnown } from '../../model/secret.js';
import { unknown, type ValueMap } from '../../model/value.js';
import { checkCode } from './code-checks.js';
import { plainAt } from './fields.js';
import { declaredPart, notesOf, objectOf, parallelismOf, schemaVersion } from './record.js';
import { requireOpenAddresses, withVariablesConcealed } from './secrecy.js';
import type { Staging } from './session.js';
import { changesOutputs, outcomeOf, vanishedIn } from './shown.js';
import { localCode } from './source.js';

/** The code by which a module that is sound fails to plan, as it may before what it reads exists. */
export const cannotPlan = 'module-plan-failed';

export function previewOf(inputs: ValueMap): ValueMap {
  const hidden = {
    digest: unknown,
    providers: unknown,
    outputs: unknown,
    objects: unknown,
    data: unknown,
  };
  return {
    ...declaredPart(withVariablesConcealed(inputs, localCode(inputs))),
    ...hidden,
    changes: unknown,
  };
}

/** Where the program's own plan is kept, for apply to carry out that very one. */
export function planFileName(prior: ResourceObject | null): string {
  return `${sha256(canonicalText(prior ? (notesOf(prior).state ?? '') : ''))}.plan`;
}

export async function planModule(
  staging: Staging,
  subject: Subject,
  request: PlanRequest,
): Promise<Planned> {
  const { prior, ignoreChanges } = request;
  const given = prior ? keepPrior(request.inputs, prior.inputs, ignoreChanges) : request.inputs;
  if (!isKnown(given)) {
    return {
      object: { inputs: {}, value: previewOf(given), memo: {}, schemaVersion },
      replacePaths: [],
    };
  }
  const code = await staging.codeOf(given);
  const inputs = withVariablesConcealed(given, code);
  checkCode(code, plainAt(inputs, 'overrides_backend') === true);
  const { state, lock } = prior ? notesOf(prior) : { state: undefined, lock: undefined };
  const notes = { state, lock, code };
  const declared = objectOf(inputs, {}, notes).value;
  const isEdited = Object.keys({ ...declared, ...declaredPart(prior?.inputs ?? {}) }).some(
    (name) => !sameValue(declared[name] ?? null, prior?.value[name] ?? null),
  );

  const object = await staging.on(
    subject,
    { inputs, notes, prior, isStored: false },
    async (stage) => {
      const { workspace, variables } = stage;
      const file = workspace.file(planFileName(prior));
      // The objects have been read as they were declared before. An edit must still find them.
      const args = ['plan', '-json', `-out=${file}`, `-refresh=${isEdited}`, ...variables];
      await workspace
        .must([...args, ...parallelismOf(inputs)], cannotPlan, subject.warn)
        .catch(async (thrown: unknown) => {
          await workspace.must(['validate', '-no-color'], 'invalid-module');
          throw thrown;
        });
      const plan = await workspace.show(file);
      requireFound(vanishedIn(plan));
      const outcome = outcomeOf(plan);
      requireOpenAddresses(Object.keys({ ...outcome.objects, ...outcome.data }), inputs);
      const isIdle =
        Object.keys(outcome.changes).length === 0 &&
        !changesOutputs(plan) &&
        workspace.lock === lock;
      return prior && isIdle && !isEdited ? { ...prior, inputs } : stage.object(outcome);
    },
  );
  return { object, replacePaths: [] };
}

function requireFound([first, ...others]: readonly string[]): void {
  if (first === undefined) return;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  throw failure(
    'would-lose-track',
    `With this edit the module no longer finds ${first}${more}, which would be forgotten.`,
    {
      hint: 'If the edit names another region or account, pass --replace for the node. If they are gone, apply once without the edit.',
    },
  );
}
