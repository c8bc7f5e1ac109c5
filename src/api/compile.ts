import { relative, resolve } from 'node:path';
import type { GivenInput } from '../blueprint/given-inputs.js';
import { builtInLibrary } from '../catalog/library.js';
import { lowerTopology, type Lowered } from '../catalog/lower.js';
import type { ScaledCounts } from '../catalog/scaled-counts.js';
import { fetchedPaths } from '../catalog/script/source.js';
import { loadTaskOwners } from '../catalog/task-owners.js';
import type { Answered, Ask, Labels, Standing } from '../model/composition.js';
import { diagnosticsOf, error, TopoplanError, warning } from '../model/diagnostic.js';
import { evaluate, fold } from '../model/evaluation.js';
import { Call, isConstant, termsOf } from '../model/expression.js';
import type { Placement } from '../model/fleet.js';
import { shortestSecret } from '../model/redaction.js';
import type { Desired } from '../model/resource.js';
import { reveal } from '../model/secret.js';
import type { Shapes } from '../model/shape.js';
import type { Decisions, State } from '../model/state.js';
import { suggest } from '../model/suggestion.js';
import type { Topology } from '../model/topology.js';
import type { Command } from './command.js';
import { Assembly } from './composition/assembly.js';
import { mapAndMerge } from './composition/merge.js';
import { loadDrivers } from './drivers.js';
import { manifestName } from './manifest.js';
import { parseSource, type Source } from './source.js';
import { requireSecretsKept } from './withdrawn-secrets.js';

export interface Compilation {
  readonly source: Source;
  readonly name: string;
  readonly deployment: string;
  readonly inputs: readonly GivenInput[];
  readonly sensitiveInputs: readonly string[];
  readonly placement?: Placement;
  readonly state: State;
  /** Those that the deployment has besides its blueprint's. */
  readonly labels?: Labels;
  /** Reads other deployments. Without it, all that they would give is unknown. */
  readonly ask?: Ask;
  /** Whether every input and secret must be there. A destroy makes do without them. */
  readonly isStrict: boolean;
  readonly writeLock: boolean;
}

export interface Compiled extends Lowered {
  readonly decisions: Omit<Decisions, 'placements'>;
  /** Those that are hidden, listed in the manifest, or feed a sensitive attribute. */
  readonly sensitiveInputs: readonly string[];
  readonly counts: ScaledCounts;
  readonly standing: Standing;
  readonly answers: readonly Answered[];
  /** The names of the blueprint's own workflows. */
  readonly workflows: readonly string[];
  /** By provider source. */
  readonly shapes: ReadonlyMap<string, Shapes>;
  /** The inputs that neither the deployment nor any cluster gives. */
  readonly defaulted: ReadonlySet<string>;
  /** The paths of the files that scripts are seen to fetch with `ctx`, and do not carry. */
  fetched(): string[];
}

/** Takes a blueprint from its files to resources, and loads the drivers that it and state need. */
export async function compile(command: Command, compilation: Compilation): Promise<Compiled> {
  const { source, name, deployment, state, isStrict, writeLock } = compilation;
  const { blueprint, diagnostics } = await parseSource(
    command,
    source,
    compilation.sensitiveInputs,
  );
  command.check(diagnostics);
  if (!blueprint) throw new Error('A blueprint without errors was not parsed.');
  const isInner = (input: string): boolean => input.startsWith('module.');
  const listed = compilation.sensitiveInputs;
  requireDeclared(
    listed.filter((it) => !isInner(it)),
    [...blueprint.inputs.keys()],
  );

  const { origin = { project: name, deployment } } = state.decisions;
  const assembly = new Assembly(command, compilation, blueprint);
  const { ids, counts } = assembly;
  const composed = await assembly.bind(listed);
  if (isStrict) requireDeclared(listed.filter(isInner), composed.inputs);

  const blueprintDirectory = source.folder;
  const blueprints = [...new Set(composed.units.map((unit) => unit.blueprint))];
  const providers = blueprints.flatMap((it) => it.providers);
  const plugins = [...new Set(blueprints.flatMap((it) => it.plugins.map((plugin) => plugin.name)))];
  const mapped = await mapAndMerge(command, composed, ids, state);
  const declaredDrivers = [...mapped.mapped.values()].flatMap(({ resources }) =>
    resources.map(({ connection }) => connection.driver),
  );
  const shapes = await loadDrivers(command, {
    providers: [...providers, ...mapped.providers],
    state,
    blueprintDirectory,
    writeLock,
    declaredDrivers,
    owner: `${origin.project}/${origin.deployment}`,
  });
  const owners = await loadTaskOwners(builtInLibrary, plugins);
  const workflows = [...new Set(blueprints.flatMap((it) => it.workflows))];
  const context = { deployment, blueprintName: name, shapes, owners, workflows };
  const first = lowerTopology(mapped, context);

  // Which inputs feed a sensitive attribute shows only now, and they must be secret everywhere.
  const sensitiveInputs = [
    ...new Set([...composed.sensitive, ...composed.feeders, ...first.feeders]),
  ];
  const lowered =
    sensitiveInputs.length > composed.sensitive.length
      ? lowerTopology(
          await mapAndMerge(command, await assembly.bind(sensitiveInputs), ids, state),
          context,
        )
      : first;
  command.redactor.learn(lowered.credentials);
  learnSecrets(command, lowered.desired, isStrict);
  if (isStrict) await requireSecretsKept(command, state);
  warnOfShortSecrets(command, mapped.topology, sensitiveInputs);
  return {
    ...lowered,
    gaps: [...lowered.gaps, ...composed.gaps],
    standing: composed.standing,
    answers: assembly.answers,
    decisions: { ...ids.decisions, counts: counts.decisions },
    counts,
    workflows,
    sensitiveInputs,
    shapes,
    defaulted: new Set([
      ...defaultedInputs(compilation, [...blueprint.inputs.keys()]),
      ...composed.inputs.filter(isInner),
    ]),
    fetched: () =>
      fetchedPaths(mapped.topology).map((path) =>
        relative(source.folder, resolve(command.directory, path)),
      ),
  };
}

function defaultedInputs(
  { inputs, placement }: Compilation,
  declared: readonly string[],
): Set<string> {
  const defaulted = new Set(declared);
  for (const { name } of inputs) defaulted.delete(name);
  for (const cluster of placement?.apps.flatMap(({ clusters }) => clusters) ?? []) {
    for (const name of Object.keys(cluster.inputs)) defaulted.delete(name);
  }
  return defaulted;
}

/** A misspelt name would leave the input that was meant in the clear. */
function requireDeclared(sensitive: readonly string[], declared: readonly string[]): void {
  const problems = sensitive
    .filter((name) => !declared.includes(name))
    .map((name) =>
      error(
        'unknown-input',
        `sensitive_inputs lists "${name}", which is no input of the blueprint.`,
        {
          file: manifestName,
          hint: suggest(name, declared),
        },
      ),
    );
  if (problems.length > 0) throw new TopoplanError(problems);
}

/** Reads every secret now, so that a missing one shows before anything has changed. */
function learnSecrets(command: Command, desired: Desired, isStrict: boolean): void {
  const expressions = [
    ...[...desired.resources.values()].flatMap(({ inputs, late }) => [inputs, late]),
    ...desired.connections.map(({ settings }) => settings),
    ...desired.outputs.map(({ value }) => value),
  ];
  command.redactor.learn(expressions);
  if (!isStrict) return;
  const scope = { read: () => null, secret: (name: string) => command.secret(name) };
  const problems = termsOf(expressions).flatMap((term) => {
    if (!(term instanceof Call) || term.name !== 'get_secret') return [];
    try {
      if (isConstant(fold(term.args))) command.redactor.learn(evaluate(term, scope));
      return [];
    } catch (thrown) {
      return diagnosticsOf(thrown);
    }
  });
  command.check(problems);
}

function warnOfShortSecrets(
  command: Command,
  { inputs }: Topology,
  sensitive: readonly string[],
): void {
  const secrets = [
    ...inputs
      .filter(({ name }) => sensitive.includes(name))
      .map(({ name, value }) => [name, fold(value)] as const),
    ...command.secretsRead,
  ];
  for (const [name, value] of secrets) {
    const text = isConstant(value) ? reveal(value).value : null;
    if (typeof text !== 'string' || text === '' || text.length >= shortestSecret) continue;
    const message = `The secret "${name}" is too short to be found and hidden in logs and messages.`;
    command.report([
      warning('short-secret', message, { hint: `That takes ${shortestSecret} characters.` }),
    ]);
  }
}
