import type { InstanceAddress } from '../model/address.js';
import type { Locate } from '../model/diagnostic.js';
import { inputsOf, type Expression, type ExpressionMap } from '../model/expression.js';
import type { App, Cluster } from '../model/fleet.js';
import { appendTo } from '../model/graph.js';
import { limitExceeded, limits } from '../model/limits.js';
import type {
  Instance,
  Lifecycle,
  Operation,
  Operations,
  Relationship,
  Scalable,
} from '../model/topology.js';
import type { Blueprint, Node, NodeRelationship } from './blueprint.js';
import { AttributeBinder, type Reader } from './functions/attributes.js';
import { newScope, type Resolver } from './functions/resolver.js';
import { readLifecycles } from './nodes/lifecycle.js';
import type { Report } from './report.js';
import type { Resolvers } from './resolvers.js';
import { rangeOf } from './scaling/counts.js';
import { Expansion, type Copy } from './scaling/expansion.js';
import { limitInstances, totalCounts, type Level } from './scaling/levels.js';
import { linkOf, type Link } from './scaling/links.js';

export type InstanceId = (address: InstanceAddress, renamedFrom: readonly string[]) => string;

export type CountOf = (scalable: Scalable) => number;

interface Linked extends NodeRelationship {
  readonly link: Link;
}

/** A node with one set of inputs put in. */
interface Resolved extends Pick<Node, 'properties' | 'providerSettings' | 'operations'> {
  readonly relationships: readonly Linked[];
}

/** Expands a blueprint's nodes into instances. */
export class InstanceBuilder {
  readonly attributes: AttributeBinder;
  readonly #providers: Blueprint['providers'];
  readonly #groups = new Map<string, string[]>();
  readonly #resolvers: Resolvers;
  readonly #apps: ReadonlyMap<string, App>;
  readonly #report: Report;
  readonly #expansion: Expansion;
  readonly #lifecycleOf: (node: Node) => Lifecycle;
  readonly #instanceId: InstanceId;
  readonly #scaled: CountOf | undefined;
  readonly #ids = new Map<Copy, string>();
  #links = 0;

  constructor(
    blueprint: Blueprint,
    resolvers: Resolvers,
    apps: ReadonlyMap<string, App>,
    instanceId: InstanceId,
    report: Report,
    scaled?: CountOf,
  ) {
    const { unplaced } = resolvers;
    this.#providers = blueprint.providers;
    for (const [group, members] of blueprint.groups) {
      for (const name of members) appendTo(this.#groups, name, group);
    }
    this.#resolvers = resolvers;
    this.#apps = apps;
    this.#report = report;
    this.#instanceId = instanceId;
    this.#scaled = scaled;
    this.#lifecycleOf = readLifecycles(
      blueprint.nodes,
      (written, node, key) =>
        unplaced.settle(written, unplaced.scopeOf(node), () => node.locate(['lifecycle', key])),
      report,
    );

    const { levels } = blueprint.scaling;
    const counts = new Map(
      levels.filter(({ name }) => !apps.has(name)).map((it) => [it, this.#countOf(it, unplaced)]),
    );
    limitInstances(
      levels,
      totalCounts(levels, (level) => counts.get(level)),
    );
    this.#expansion = new Expansion(
      levels,
      apps,
      (level, cluster) => counts.get(level) ?? this.#countOf(level, resolvers.on(cluster)),
      resolvers.within,
    );
    const idOf = (copy: Copy): string => this.#idOf(copy);
    this.attributes = new AttributeBinder(this.#expansion, idOf, unplaced.statics.sizes, report);
  }

  instancesOf(node: Node): Instance[] {
    const resolved = new Map<Resolver, Resolved>();
    const resolvedOn = (cluster: Cluster | undefined): Resolved => {
      const resolver = this.#resolvers.on(cluster);
      const found = resolved.get(resolver) ?? this.#resolve(node, resolver, cluster);
      resolved.set(resolver, found);
      return found;
    };
    // A node's mistakes show even while it has no instance.
    if (!this.#apps.has(node.name)) resolvedOn(undefined);
    const copies = this.#expansion.of(node.name);
    for (const copy of copies) this.#countLinks(copy, resolvedOn(copy.cluster));

    const counted = new Map<Cluster['id'] | undefined, number>();
    return copies.map((self): Instance => {
      const { properties, providerSettings, operations, relationships } = resolvedOn(self.cluster);
      const reader = { self, related: relatedTo(self, relationships) };
      const bind = (map: ExpressionMap): ExpressionMap => this.attributes.bind(map, reader);
      const index = (counted.get(self.address.cluster) ?? 0) + 1;
      counted.set(self.address.cluster, index);
      return {
        address: self.address,
        ...(self.cluster && { cluster: self.cluster }),
        id: this.#idOf(self),
        index,
        type: node.type,
        hierarchy: node.hierarchy,
        ...(this.#groups.has(node.name) && { groups: this.#groups.get(node.name) }),
        ...(node.providerType && { providerType: node.providerType }),
        properties: bind(properties),
        ...(providerSettings && { providerSettings: bind(providerSettings) }),
        lifecycle: this.#lifecycleOf(node),
        operations: mapInputs(operations, bind),
        relationships: relationships.flatMap((relationship) =>
          relationship.link(self).map((target) => this.#relate(relationship, reader, target)),
        ),
        ...(self.host !== undefined && { host: self.host }),
        locate: node.locate,
      };
    });
  }

  #resolve(node: Node, resolver: Resolver, cluster: Cluster | undefined): Resolved {
    const scope = resolver.scopeOf(node);
    const resolve = (map: ExpressionMap): ExpressionMap => resolver.resolve(map, scope);
    const own = node.providerSettings && resolve(node.providerSettings);
    const overridden = cluster && this.#overriddenSettings(node, resolver, cluster);
    return {
      properties: resolve(node.properties),
      providerSettings: overridden ? { ...overridden, ...own } : own,
      operations: mapInputs(node.operations, resolve),
      relationships: node.relationships.map((it) => this.#resolveRelationship(node, it, resolver)),
    };
  }

  /** The settings of a provider's import, where they read an input that the cluster overrides. */
  #overriddenSettings(
    node: Node,
    resolver: Resolver,
    { inputs }: Cluster,
  ): ExpressionMap | undefined {
    const provider = this.#providers.find(({ source }) => source === node.providerType?.source);
    const settings = provider && resolver.resolve(provider.settings, resolver.scopeOf());
    return inputsOf(settings ?? null).some((name) => Object.hasOwn(inputs, name))
      ? settings
      : undefined;
  }

  /** A count that is unknown, because its input is missing or wrong, is taken to be one. */
  #countOf({ name, parent, counts, node }: Level, resolver: Resolver): number {
    const scope = resolver.scopeOf(node);
    const valueOf = (written: Expression, locate: Locate) =>
      resolver.settle(written, scope, locate);
    const { wanted = 1, least = 0, most = Infinity } = rangeOf(counts, valueOf, this.#report);
    const renamedFrom = node ? this.#lifecycleOf(node).renamedFrom : [];
    const { locate } = counts;
    return this.#scaled?.({ name, renamedFrom, parent, wanted, least, most, locate }) ?? wanted;
  }

  #idOf(copy: Copy): string {
    const renamedFrom = copy.node ? this.#lifecycleOf(copy.node).renamedFrom : [];
    const id = this.#ids.get(copy) ?? this.#instanceId(copy.address, renamedFrom);
    this.#ids.set(copy, id);
    return id;
  }

  #resolveRelationship(node: Node, relationship: NodeRelationship, resolver: Resolver): Linked {
    const scope = newScope({ SOURCE: node.name, TARGET: relationship.target });
    const resolve = (map: ExpressionMap): ExpressionMap => resolver.resolve(map, scope);
    const valueOf = (written: Expression) => resolver.settle(written, scope, relationship.locate);
    return {
      ...relationship,
      link: linkOf(node, relationship, this.#expansion, valueOf, this.#report),
      properties: resolve(relationship.properties),
      sourceOperations: mapInputs(relationship.sourceOperations, resolve),
      targetOperations: mapInputs(relationship.targetOperations, resolve),
    };
  }

  #countLinks(copy: Copy, { relationships }: Resolved): void {
    for (const { link, locate } of relationships) {
      if ((this.#links += link(copy).length) <= limits.links) continue;
      throw limitExceeded(limits.links, 'relationships between instances', locate);
    }
  }

  #relate(relationship: Linked, source: Reader, target: Copy): Relationship {
    const reader = { ...source, target };
    const bind = (map: ExpressionMap): ExpressionMap => this.attributes.bind(map, reader);
    return {
      type: relationship.type,
      hierarchy: relationship.hierarchy,
      target: target.text,
      isContainment: relationship.isContainment,
      properties: bind(relationship.properties),
      sourceOperations: mapInputs(relationship.sourceOperations, bind),
      targetOperations: mapInputs(relationship.targetOperations, bind),
      locate: relationship.locate,
    };
  }
}

function relatedTo(self: Copy, relationships: readonly Linked[]): Reader['related'] {
  return (node) =>
    new Set(relationships.flatMap(({ target, link }) => (target === node ? link(self) : [])));
}

/** The same map comes back if no operation's inputs change, so instances share it. */
function mapInputs(
  operations: Operations,
  change: (inputs: ExpressionMap) => ExpressionMap,
): Operations {
  let changed: Map<string, Operation> | undefined;
  for (const [name, operation] of operations) {
    const inputs = change(operation.inputs);
    if (inputs === operation.inputs) continue;
    changed ??= new Map(operations);
    changed.set(name, { ...operation, inputs });
  }
  return changed ?? operations;
}
