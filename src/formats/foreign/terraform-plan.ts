import * as v from 'valibot';
import { warning, type Diagnostic } from '../../model/diagnostic.js';
import type { ForeignDocument, ForeignOutput, ForeignResource } from '../../model/document.js';
import { secretTexts } from '../../model/redaction.js';
import { redactedText, type ValueMap } from '../../model/value.js';
import { assemble, concealedWhole } from './assembly.js';
import { Configuration } from './configuration.js';
import { listAt } from './editing.js';
import { concealMasked, withUnknowns } from './masks.js';
import { mapSchema, nameSchema, valueSchema, type Source } from './source.js';
import { changedResource, changeSchema, type ChangeEntry } from './terraform-change.js';
import { concealShown } from './terraform-secrets.js';
import { requireFormatVersion, resourcesIn } from './terraform-state.js';

const planSchema = v.object({
  resource_changes: v.nullish(v.array(changeSchema), []),
  resource_drift: v.nullish(v.array(changeSchema), []),
  output_changes: v.nullish(mapSchema, {}),
  planned_values: v.nullish(v.object({ root_module: v.nullish(mapSchema, {}) }), {}),
  errored: v.optional(v.boolean(), false),
  /** Terraform's list, and then our own. */
  deferred_changes: v.nullish(
    v.array(v.object({ reason: v.string(), resource_change: v.object({ address: nameSchema }) })),
    [],
  ),
  deferred: v.optional(
    v.array(
      v.object({ address: nameSchema, reason: v.string(), cluster: v.exactOptional(v.string()) }),
    ),
    [],
  ),
});

const outputSchema = v.object({
  actions: v.strictTuple([v.picklist(['no-op', 'create', 'update', 'delete'])]),
  before: valueSchema,
  after: valueSchema,
  after_unknown: valueSchema,
  after_sensitive: valueSchema,
});

/** Reads what `show -json` prints for a plan, and our own export in that format. */
export function readTerraformPlan(json: ValueMap, source: Source): ForeignDocument {
  requireFormatVersion(json, source);
  const concealed = concealShown(json);
  const plan = source.checked(planSchema, concealed);
  const changes = withDeposedParts(plan.resource_changes);
  if (changes.length === 0) requireNothingPlanned(plan.planned_values.root_module, source);

  const configuration = new Configuration(concealed, changes);
  const read =
    (list: string) =>
    (entry: ChangeEntry, index: number): ForeignResource => ({
      ...changedResource(entry, [list, index], source, (after) =>
        configuration.written(entry.address, after),
      ),
      dependsOn: configuration.dependsOn(entry.address),
    });
  const deferred = [
    ...plan.deferred,
    ...plan.deferred_changes.map(({ reason, resource_change: { address } }) => ({
      address,
      reason: reason.replaceAll('_', ' '),
    })),
  ];
  return assemble(
    {
      format: 'terraform-plan',
      resources: changes.map(read('resource_changes')),
      drift: plan.resource_drift.map(read('resource_drift')),
      moves: changes.flatMap(({ address: to, previous_address: from, deposed }) =>
        from === undefined || from === to || deposed ? [] : [{ from, to }],
      ),
      outputs: outputsOf(plan.output_changes, source),
      deferred,
      errored: plan.errored,
      warnings: gapsOf(concealed, plan.errored, deferred.length, source),
      providers: () => configuration.providers(source),
      ...concealedWhole(concealed),
    },
    source,
  );
}

/** In our own plans a release's objects follow it, and an old release's may have the same names. */
function withDeposedParts(changes: readonly ChangeEntry[]): ChangeEntry[] {
  let deposed: string | undefined;
  return changes.map((entry) => {
    if (entry.parent_address === undefined) deposed = entry.deposed;
    return { ...entry, deposed };
  });
}

/** Whatever is planned has a change, be it only `no-op`. */
function requireNothingPlanned(module: ValueMap, source: Source): void {
  const planned = resourcesIn(module, ['planned_values', 'root_module'], source);
  if (planned.every(({ mode }) => mode === 'data')) return;
  throw source.malformed(['resource_changes'], 'lists nothing, though resources are planned');
}

function outputsOf(changes: ValueMap, source: Source): ForeignOutput[] {
  return Object.entries(changes).map(([name, json]) => {
    const change = source.checked(outputSchema, json, ['output_changes', name]);
    const completed = withUnknowns(change.after, change.after_unknown);
    const after = concealMasked(completed, change.after_sensitive);
    return { name, action: change.actions[0], before: change.before, after };
  });
}

/** What the file does not hold, so that no analyzer can see it. */
function gapsOf(
  plan: ValueMap,
  errored: boolean,
  deferred: number,
  { file }: Source,
): Diagnostic[] {
  const gaps: Diagnostic[] = [];
  if (errored) {
    gaps.push(warning('incomplete-plan', `Planning failed, so ${file} holds only part of a plan.`));
  }
  if (deferred > 0) {
    const message = `${file} leaves ${deferred} of its resources to a later plan.`;
    gaps.push(warning('incomplete-plan', message));
  }
  if (listAt(plan, 'action_invocations').length > 0) {
    const message = `${file} also invokes Terraform actions, which are not resources and are left out.`;
    gaps.push(warning('unread-actions', message));
  }
  if (secretTexts(plan).includes(redactedText)) {
    gaps.push(
      warning(
        'hidden-secrets',
        `The sensitive values in ${file} were replaced as it was written.`,
        {
          hint: 'For analyzers to see them, pass a saved plan, or write it with --show-sensitive.',
        },
      ),
    );
  }
  return gaps;
}
