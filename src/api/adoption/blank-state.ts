import { givenIdentities } from '../../catalog/instance-ids.js';
import type { Export } from '../../formats/cloudify-instances.js';
import { defaultTenant } from '../../model/composition.js';
import {
  failure,
  hasErrors,
  TopoplanError,
  warning,
  type Diagnostic,
} from '../../model/diagnostic.js';
import { emptyState, type State } from '../../model/state.js';
import { mapOf } from '../../model/value.js';
import type { BlueprintOptions } from '../options.js';
import type { Planning } from '../planning.js';
import { findSource, missingBlueprint, parseSource } from '../source.js';
import { matchSlots } from './slots.js';

/** State with no resources, that gives each instance its id and index, and each node its count. */
export async function blankState(
  { command, project, loaded }: Planning,
  exported: Export,
  options: BlueprintOptions & { readonly file: string },
): Promise<State> {
  const { state, entries } = loaded;
  if (state.resources.length + state.pending.length > 0) {
    throw failure('state-exists', `The deployment "${project.deployment}" has resources already.`, {
      hint: 'Adopt into another, with --deployment.',
    });
  }
  const given = options.blueprint ?? project.blueprint;
  const source = await findSource(command, given, project.blueprints, 'write');
  if (!source) throw missingBlueprint(given);
  const { blueprint, diagnostics } = await parseSource(command, source, project.sensitiveInputs);
  if (!blueprint) throw new TopoplanError([...exported.problems, ...diagnostics]);
  const slots = matchSlots(blueprint.scaling.levels, exported.instances);
  const remarks = slots.diagnostics.map((it) => ({ ...it, file: options.file }));
  command.check([
    ...(hasErrors(remarks) ? exported.problems : []),
    ...remarks,
    ...renaming(exported, project.deployment),
  ]);

  const { deployment, tenant = defaultTenant } = exported;
  const decisions = {
    ...emptyState.decisions,
    ...givenIdentities(slots.instances),
    counts: mapOf([...slots.counts].map(([name, count]) => [name, { count, over: [] }])),
    origin: { project: project.name, deployment, tenant },
  };
  // What an interrupted run has left in the journal becomes a revision first.
  return { ...state, revision: state.revision + (entries > 0 ? 2 : 1), decisions };
}

function renaming({ deployment }: Export, ours: string): Diagnostic[] {
  if (deployment === ours) return [];
  const message = `The deployment was "${deployment}". Scripts and get_sys will know it as "${ours}".`;
  return [
    warning('deployment-renamed', message, {
      hint: `To keep its name, pass --deployment ${deployment}.`,
    }),
  ];
}
