import { dirname } from 'node:path';
import type { SavedPlan } from '../formats/saved-plan.js';
import { diagnosticsOf, error, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import { nothingDesired } from '../model/resource.js';
import { askStore, changedAnswers } from './composition/answers.js';
import type { Command } from './command.js';
import { digestFiles } from './fetched-files.js';
import { recompile } from './kept-sources.js';
import type { AnalyzerOptions } from './options.js';
import type { Planning, Prepared } from './planning.js';
import { policyOf, startPolicing } from './policy.js';
import { findMainFile } from './source.js';

/** Works the resources out again from what the plan holds, unless the plan is stale. */
export async function resume(
  planning: Planning,
  saved: SavedPlan,
  options: AnalyzerOptions,
): Promise<Prepared> {
  const { command, project, loaded } = planning;
  requireFresh(changedGround(planning, saved));
  await requireFetchedFiles(command, saved);
  if (saved.plan.goal === 'converge') {
    requireFresh(await changedAnswers(saved.basis.answers ?? [], askStore(command, project)));
  }
  const policy = policyOf(project, options, saved.policy);
  const police = await startPolicing(
    command,
    project,
    policy,
    saved.sources?.blueprint ?? project.blueprint,
  );
  const isStrict = saved.plan.goal === 'converge';
  const compiled = await recompile(command, project, saved, {
    state: loaded.state,
    isStrict,
  }).catch((thrown: unknown) => {
    const diagnostics = diagnosticsOf(thrown);
    if (!diagnostics.some(({ code }) => code === 'provider-mismatch')) throw thrown;
    throw new TopoplanError([
      ...diagnostics,
      stale('a provider is no longer the build that made it'),
    ]);
  });
  requireFresh(
    Object.entries(saved.plan.drivers)
      .filter(([name, { digest }]) => command.drivers.get(name)?.origin.digest !== digest)
      .map(([, { name, version }]) => `${name} is no longer the build of ${version} that made it`),
  );
  const reviewer = police?.(compiled);
  const analysis = (await reviewer?.analyze(saved, false)) ?? null;
  return { saved: { ...saved, analysis }, desired: compiled?.desired ?? nothingDesired, reviewer };
}

async function requireFetchedFiles(command: Command, { sources, basis }: SavedPlan): Promise<void> {
  if (!sources) return;
  const folder = dirname((await findMainFile(command, sources.blueprint)).file);
  const digests = await digestFiles(folder, Object.keys(basis.fetched));
  requireFresh(
    Object.keys(digests)
      .filter((path) => digests[path] !== basis.fetched[path])
      .map((path) => `${path}, which a script fetches, has changed or is gone`),
  );
}

function changedGround({ command, project, loaded }: Planning, saved: SavedPlan): string[] {
  const { basis } = saved;
  if (basis.deployment !== project.deployment)
    return [`it is for the deployment "${basis.deployment}"`];
  // Once state exists its lineage identifies it, wherever the store has been moved or mounted.
  const isOtherStore = basis.lineage === null && basis.store !== project.store;
  if (isOtherStore) return [`it is for the state in ${basis.store}`];
  const { lineage, revision } = loaded.state;
  const isLater = revision > basis.revision;
  const later = isLater
    ? `; "topoplan history" shows what came after revision ${basis.revision}`
    : '';
  const isSameState =
    basis.lineage === lineage && basis.revision === revision && basis.entries === loaded.entries;
  return [
    ...(isSameState ? [] : [`state has changed since it was made${later}`]),
    ...Object.entries(basis.secrets)
      .filter(([name, value]) => !sameValue(value, command.findSecret(name) ?? null))
      .map(([name]) => `the secret "${name}" has changed or is not set`),
  ];
}

function requireFresh(reasons: readonly string[]): void {
  if (reasons.length > 0) throw new TopoplanError(reasons.map(stale));
}

function stale(reason: string): Diagnostic {
  return error('stale-plan', `The saved plan is stale: ${reason}.`, { hint: 'Plan again.' });
}
