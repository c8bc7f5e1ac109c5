import type { App, Cluster, Placement } from '../model/fleet.js';
import type { Blueprint } from './blueprint.js';
import type { DeploymentFacts } from './functions/deployment.js';
import { Resolver } from './functions/resolver.js';
import type { GivenInput } from './given-inputs.js';
import { inputValues, type InputOptions, type InputValue } from './inputs/values.js';
import type { Report } from './report.js';

/** The meaning of the blueprint's functions: one for the deployment, and one for each cluster. */
export class Resolvers {
  readonly values: ReadonlyMap<string, InputValue>;
  readonly unplaced: Resolver;
  readonly within: DeploymentFacts['within'];
  readonly #placed = new Map<string, Resolver>();

  constructor(
    blueprint: Blueprint,
    options: InputOptions & DeploymentFacts & { readonly placement?: Placement },
    apps: ReadonlyMap<string, App>,
    report: Report,
  ) {
    this.within = options.within;
    const { apps: placed = [], locateCluster } = options.placement ?? {};
    const clusters = new Map(placed.flatMap((app) => app.clusters).map((it) => [it.id, it]));
    const perCluster = new Set([...clusters.values()].flatMap(({ inputs }) => Object.keys(inputs)));
    this.values = inputValues(blueprint.inputs, { ...options, perCluster }, report);
    this.unplaced = new Resolver(blueprint, this.values, options, report);

    for (const { id, inputs } of clusters.values()) {
      const own = Object.entries(inputs).map(([name, value]): GivenInput => ({
        name,
        value,
        isText: false,
        locate: (path = []) => locateCluster?.(id)?.(['inputs', name, ...path]),
      }));
      if (own.length === 0) continue;
      const given = [...options.given, ...own];
      const values = inputValues(blueprint.inputs, { ...options, given, perCluster }, report);
      const owner = (node: string) => (apps.has(node) ? undefined : this.unplaced);
      this.#placed.set(id, new Resolver(blueprint, values, options, report, owner));
    }
  }

  on(cluster: Cluster | undefined): Resolver {
    return (cluster && this.#placed.get(cluster.id)) ?? this.unplaced;
  }
}
