import { open, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import {
  isSavedPlan,
  readSavedPlan,
  writeSavedPlan,
  type SavedPlan,
  type Sources,
} from '../formats/saved-plan.js';
import {
  diagnosticsOf,
  error,
  failure,
  TopoplanError,
  type Diagnostic,
} from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import { nothingDesired } from '../model/resource.js';
import { reveal } from '../model/secret.js';
import { isMap } from '../model/value.js';
import { Cipher } from '../state/cipher.js';
import { embeddedFiles } from './blueprint-files.js';
import type { Command } from './command.js';
import { compile, type Compilation, type Compiled } from './compile.js';
import { askSaved, askStore, changedAnswers } from './composition/answers.js';
import { digestFiles } from './fetched-files.js';
import type { AnalyzerOptions } from './options.js';
import { loadStateDrivers, type Planning, type Prepared } from './planning.js';
import { policyOf, startPolicing } from './policy.js';
import type { Project } from './project.js';
import { findMainFile, sourceOver } from './source.js';
import { decodeText, kindOf, readBytes } from './text-file.js';

/** A string holds no more. */
const largestPlan = 500 * 1024 ** 2;

export async function savePlan(command: Command, file: string, saved: SavedPlan): Promise<void> {
  const path = resolve(command.directory, file);
  const isOccupied = (await kindOf(path)) === 'file' && (await stat(path)).size > 0;
  if (isOccupied && !(await holdsPlan(command, file))) {
    throw failure('file-exists', `${file} exists and is no saved plan, so it is left as it is.`);
  }
  const text = writeSavedPlan(saved, new Cipher(command.passphrase));
  await writeFile(path, text);
}

export async function holdsPlan({ directory }: Command, name: string): Promise<boolean> {
  if ((await kindOf(resolve(directory, name))) !== 'file') return false;
  const file = await open(resolve(directory, name));
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(64));
    return isSavedPlan(buffer.toString('utf8', 0, bytesRead));
  } finally {
    await file.close();
  }
}

export async function readPlanFile({ directory }: Command, file: string): Promise<Buffer> {
  const bytes = await readBytes(resolve(directory, file), file, largestPlan);
  if (!bytes) throw failure('missing-file', `There is no file ${file}.`);
  return bytes;
}

export async function openPlan(command: Command, file: string): Promise<SavedPlan> {
  const text = decodeText(await readPlanFile(command, file), file);
  const saved = readSavedPlan(text, file, (salt) => new Cipher(command.passphrase, salt));
  command.redactor.learn([
    saved.plan,
    saved.configuration,
    saved.basis.secrets,
    saved.basis.answers ?? null,
  ]);
  return saved;
}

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

/** Undefined for a plan that was made from state alone. It loads the drivers either way. */
export async function recompile(
  command: Command,
  project: Project,
  { sources, basis }: SavedPlan,
  { state, isStrict }: Pick<Compilation, 'state' | 'isStrict'>,
): Promise<Compiled | undefined> {
  if (!sources) {
    await loadStateDrivers(command, project, state);
    return undefined;
  }
  const kept = await compilationOf(command, sources);
  return compile(command, {
    ...kept,
    ask: askSaved(basis.answers ?? []),
    deployment: basis.deployment,
    state,
    isStrict,
  });
}

/** What compiles the sources that a plan or a record of history holds. */
export async function compilationOf(
  command: Command,
  sources: Sources,
): Promise<Omit<Compilation, 'deployment' | 'state' | 'isStrict'>> {
  const contents = reveal(sources.files).value;
  const files = embeddedFiles(isMap(contents) ? contents : {});
  const blueprints = new Map(Object.entries(sources.blueprints));
  const folder = dirname((await findMainFile(command, sources.blueprint)).file);
  return {
    source: sourceOver(command, { path: sources.blueprint, folder, blueprints }, files),
    name: sources.name,
    inputs: sources.inputs.map((input) => ({ ...input, value: reveal(input.value).value })),
    sensitiveInputs: sources.sensitiveInputs,
    labels: sources.labels,
    placement: { apps: sources.apps },
    writeLock: false,
  };
}

function changedGround({ command, project, loaded }: Planning, saved: SavedPlan): string[] {
  const { basis } = saved;
  if (basis.deployment !== project.deployment)
    return [`it is for the deployment "${basis.deployment}"`];
  // Once state exists its lineage identifies it, wherever the store has been moved or mounted.
  const isOtherStore = basis.lineage === null && basis.store !== project.store;
  if (isOtherStore) return [`it is for the state in ${basis.store}`];
  const { lineage, revision } = loaded.state;
  const isSameState =
    basis.lineage === lineage && basis.revision === revision && basis.entries === loaded.entries;
  return [
    ...(isSameState ? [] : ['state has changed since it was made']),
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
