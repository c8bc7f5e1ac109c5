import { dirname } from 'node:path';
import type { SavedPlan, Sources } from '../formats/saved-plan.js';
import { conceal, reveal } from '../model/secret.js';
import { isMap, mapMembers, mapOf, type Value } from '../model/value.js';
import { embeddedFiles } from './blueprint-files.js';
import type { Command } from './command.js';
import { compile, type Compilation, type Compiled } from './compile.js';
import { askSaved } from './composition/answers.js';
import { loadStateDrivers } from './drivers.js';
import type { Project } from './project.js';
import { findMainFile, sourceOver } from './source.js';

/**
 * What a plan and its record of history keep of a compilation. A file may hold a secret as a default
 * or a literal, so with any secret about, all are sealed.
 */
export function sourcesOf(
  command: Command,
  compilation: Compilation,
  { sensitiveInputs }: Compiled,
): Sources {
  const { source, name, labels } = compilation;
  const { contents } = source.files;
  const sealed = (value: Value, input: string): Value =>
    sensitiveInputs.includes(input) ? conceal(value) : value;
  return {
    blueprint: source.path,
    name,
    files: command.redactor.mustSeal ? conceal(contents) : contents,
    inputs: compilation.inputs.map(({ name: input, value, isText }) => ({
      name: input,
      value: sealed(value, input),
      isText,
    })),
    sensitiveInputs,
    apps: (compilation.placement?.apps ?? []).map((app) => ({
      ...app,
      clusters: app.clusters.map((it) => ({ ...it, inputs: mapMembers(it.inputs, sealed) })),
    })),
    blueprints: mapOf(source.blueprints),
    ...(labels && Object.keys(labels).length > 0 && { labels }),
  };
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
