import { parentLabel } from '../model/composition.js';
import type { Diagnostic } from '../model/diagnostic.js';
import { concealExpression, type Expression } from '../model/expression.js';
import type { Placement } from '../model/fleet.js';
import type { BoundInput, Topology } from '../model/topology.js';
import { unknown } from '../model/value.js';
import type { Blueprint } from './blueprint.js';
import type { DeploymentFacts } from './functions/deployment.js';
import { Resolver } from './functions/resolver.js';
import type { InputOptions, InputValue } from './inputs/values.js';
import { InstanceBuilder, type CountOf, type InstanceId } from './instances.js';
import { Report } from './report.js';
import { Resolvers } from './resolvers.js';
import { assignApps } from './scaling/apps.js';

export interface BindOptions extends InputOptions, DeploymentFacts {
  readonly deployment: string;
  readonly blueprintName: string;
  readonly placement?: Placement;
  /** Called once for each instance. */
  readonly instanceId: InstanceId;
  /** Gives each node and scaling group its count, in place of the blueprint's own. */
  readonly countOf?: CountOf;
}

export interface BindResult {
  /** `undefined` exactly when `diagnostics` holds an error. */
  readonly topology: Topology | undefined;
  readonly diagnostics: Diagnostic[];
}

/** Gives a blueprint its inputs and expands its nodes. Mistakes come back as diagnostics. */
export function bindBlueprint(blueprint: Blueprint, options: BindOptions): BindResult {
  const report = new Report();
  let topology: Topology | undefined;
  try {
    topology = bind(blueprint, options, report);
  } catch (thrown) {
    report.addThrown(thrown);
  }
  return { topology: report.hasErrors ? undefined : topology, diagnostics: report.diagnostics };
}

function bind(blueprint: Blueprint, options: BindOptions, report: Report): Topology | undefined {
  const apps = options.placement
    ? assignApps(blueprint, options.placement, report)
    : new Map<string, never>();
  const resolvers = new Resolvers(blueprint, options, apps, report);
  // These usually choose an account, so going on without them could act on the wrong one.
  for (const { name, locate } of blueprint.plugins.filter((plugin) => plugin.hasProperties)) {
    const message = `Properties on the import of "${name}" are not supported.`;
    report.error('unsupported-import', message, locate, "Put them in each node's client_config.");
  }
  report.add(blueprint.scaling.obstacles);
  if (blueprint.scaling.obstacles.length > 0) return undefined;

  const { unplaced: resolver, values } = resolvers;
  const builder = new InstanceBuilder(
    blueprint,
    resolvers,
    apps,
    options.instanceId,
    report,
    options.countOf,
  );
  const { attributes } = builder;
  const scope = resolver.scopeOf();
  return {
    instances: [...blueprint.nodes.values()].flatMap((node) => builder.instancesOf(node)),
    apps,
    resourceTags: attributes.bind(resolver.resolve(blueprint.resourceTags, scope), {}),
    environments: resolver.deployment.labelValues(parentLabel),
    providers: blueprint.providers.map((provider) => ({
      ...provider,
      settings: attributes.bind(resolver.resolve(provider.settings, scope), {}),
    })),
    outputs: blueprint.outputs.map((output) => ({
      ...output,
      value: attributes.bind(resolver.resolve(output.value, scope), { isOutput: true }),
    })),
    inputs: boundInputs(blueprint, values, options, builder),
  };
}

/**
 * A function in an input is checked where the input is used. On its own it may mean nothing, as
 * with `SELF`, and then the input is listed as unknown.
 */
function boundInputs(
  blueprint: Blueprint,
  values: ReadonlyMap<string, InputValue>,
  options: BindOptions,
  builder: InstanceBuilder,
): BoundInput[] {
  const ignored = new Report();
  const resolver = new Resolver(blueprint, values, options, ignored);
  const attributes = builder.attributes.reportingTo(ignored);
  return [...blueprint.inputs].map(([name, { default: fallback = null, description }]) => {
    const { value = unknown, isSensitive = false } = values.get(name) ?? {};
    const bound = (written: Expression): Expression => {
      const result = attributes.bind(resolver.resolve(written, resolver.scopeOf()), {});
      return isSensitive ? concealExpression(result) : result;
    };
    return {
      name,
      value: bound(value),
      ...(fallback !== null && { default: bound(fallback) }),
      ...(description !== undefined && { description }),
      sensitive: isSensitive,
    };
  });
}
