import { isAbsolute, join, relative } from 'node:path';
import { bindBlueprint } from '../blueprint/bind.js';
import type { GivenInput } from '../blueprint/given-inputs.js';
import { InstanceIds } from '../catalog/instance-ids.js';
import { builtInLibrary } from '../catalog/library.js';
import { lowerTopology, type Lowered } from '../catalog/lower.js';
import { mapInstances, type MappedTopology } from '../catalog/mapped-instances.js';
import { loadSupport } from '../catalog/plugins.js';
import { fetchedPaths } from '../catalog/script/source.js';
import { loadTaskOwners } from '../catalog/task-owners.js';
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
import { loadDrivers } from './drivers.js';
import { manifestName } from './manifest.js';
import { learnSecretDefaults, parseSource, type Source } from './source.js';

export interface Compilation {
  readonly source: Source;
  readonly name: string;
  readonly deployment: string;
  readonly inputs: readonly GivenInput[];
  readonly sensitiveInputs: readonly string[];
  readonly placement?: Placement;
  readonly state: State;
  /** Whether every input and secret must be there. A destroy makes do without them. */
  readonly isStrict: boolean;
  readonly writeLock: boolean;
}

export interface Compiled extends Lowered {
  readonly decisions: Omit<Decisions, 'placements'>;
  /** Those that are hidden, listed in the manifest, or feed a sensitive attribute. */
  readonly sensitiveInputs: readonly string[];
  /** By provider source. */
  readonly shapes: ReadonlyMap<string, Shapes>;
  /** The inputs that neither the deployment nor any cluster gives. */
  readonly defaulted: ReadonlySet<string>;
  /** The paths of the files that scripts are seen to fetch with `ctx`. */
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
  requireDeclared(compilation.sensitiveInputs, [...blueprint.inputs.keys()]);

  const existing = state.resources.map(({ address }) => address.instance);
  const { origin = { project: name, deployment } } = state.decisions;
  const ids = new InstanceIds(origin.deployment, state.decisions, existing);
  const bind = (sensitive: readonly string[]): Topology => {
    const bound = bindBlueprint(blueprint, {
      given: compilation.inputs,
      sensitive: new Set(sensitive),
      missingInputs: isStrict ? 'error' : 'unknown',
      deployment,
      blueprintName: name,
      placement: compilation.placement,
      instanceId: (address, renamedFrom) => ids.idOf(address, renamedFrom),
    });
    command.redactor.learn(bound.topology?.inputs.map(({ value }) => value) ?? null);
    if (!bound.topology) learnSecretDefaults(command, source, sensitive);
    command.check(bound.diagnostics);
    if (!bound.topology) throw new Error('A blueprint without errors was not bound.');
    return { ...bound.topology, instances: ids.renumber(bound.topology.instances) };
  };
  const topology = bind(compilation.sensitiveInputs);

  const blueprintDirectory = source.folder;
  const { providers } = blueprint;
  const plugins = blueprint.plugins.map((plugin) => plugin.name);
  const support = await loadSupport(plugins);
  const map = (bound: Topology): Promise<MappedTopology> =>
    mapInstances(bound, support, {
      deployment,
      files: source.files,
      projectPath: (path) =>
        isAbsolute(path) ? path : relative(command.directory, join(source.folder, path)),
      warn: (diagnostic) => command.report([diagnostic]),
    });
  const mapped = await map(topology);
  const declaredDrivers = [...mapped.mapped.values()].flatMap(({ resources }) =>
    resources.map(({ connection }) => connection.driver),
  );
  const shapes = await loadDrivers(command, {
    providers,
    state,
    blueprintDirectory,
    writeLock,
    declaredDrivers,
    owner: `${origin.project}/${origin.deployment}`,
  });
  const owners = await loadTaskOwners(builtInLibrary, plugins);
  const { workflows } = blueprint;
  const context = { deployment, blueprintName: name, shapes, owners, workflows };
  const first = lowerTopology(mapped, context);

  // Which inputs feed a sensitive attribute shows only now, and they must be secret everywhere.
  const declared = topology.inputs.filter(({ sensitive }) => sensitive).map((input) => input.name);
  const sensitiveInputs = [...new Set([...declared, ...first.feeders])];
  const lowered =
    sensitiveInputs.length > declared.length
      ? lowerTopology(await map(bind(sensitiveInputs)), context)
      : first;
  learnSecrets(command, lowered.desired, isStrict);
  warnOfShortSecrets(command, topology, sensitiveInputs);
  return {
    ...lowered,
    decisions: ids.decisions,
    sensitiveInputs,
    shapes,
    defaulted: defaultedInputs(compilation, [...blueprint.inputs.keys()]),
    fetched: () => fetchedPaths(mapped.topology),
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
