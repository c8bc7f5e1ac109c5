import type { InstanceAddress } from '../model/address.js';
import type { Expression, ExpressionMap } from '../model/expression.js';
import type {
  Instance,
  Lifecycle,
  Operation,
  Operations,
  Relationship,
} from '../model/topology.js';
import type { Blueprint, Node, NodeRelationship } from './blueprint.js';
import { AttributeBinder, type Reader } from './functions/attributes.js';
import { newScope, type Resolver } from './functions/resolver.js';
import { limitExceeded, limits } from '../model/limits.js';
import { readLifecycles } from './nodes/lifecycle.js';
import type { Report } from './report.js';
import { countOf } from './scaling/counts.js';
import { Expansion, type Copy } from './scaling/expansion.js';
import { limitInstances, totalCounts, type Level } from './scaling/levels.js';
import { linkOf, type Link } from './scaling/links.js';

export type InstanceId = (address: InstanceAddress, renamedFrom: readonly string[]) => string;

interface Linked extends NodeRelationship {
  readonly link: Link;
}

/** Expands a blueprint's nodes into instances. */
export class InstanceBuilder {
  readonly attributes: AttributeBinder;
  readonly #resolver: Resolver;
  readonly #report: Report;
  readonly #expansion: Expansion;
  readonly #lifecycleOf: (node: Node) => Lifecycle;
  readonly #instanceId: InstanceId;
  readonly #ids = new Map<Copy, string>();
  #links = 0;

  constructor(blueprint: Blueprint, resolver: Resolver, instanceId: InstanceId, report: Report) {
    this.#resolver = resolver;
    this.#report = report;
    this.#instanceId = instanceId;
    this.#lifecycleOf = readLifecycles(
      blueprint.nodes,
      (written, node, key) =>
        resolver.settle(written, resolver.scopeOf(node), () => node.locate(['lifecycle', key])),
      report,
    );

    const { levels } = blueprint.scaling;
    const counts = new Map(levels.map((level) => [level, this.#countOf(level)]));
    limitInstances(
      levels,
      totalCounts(levels, (level) => counts.get(level)),
    );
    this.#expansion = new Expansion(levels, counts);
    const idOf = (copy: Copy): string => this.#idOf(copy);
    this.attributes = new AttributeBinder(this.#expansion, idOf, resolver.statics.sizes, report);
  }

  instancesOf(node: Node): Instance[] {
    const scope = this.#resolver.scopeOf(node);
    const resolve = (map: ExpressionMap): ExpressionMap => this.#resolver.resolve(map, scope);
    const properties = resolve(node.properties);
    const settings = node.providerSettings && resolve(node.providerSettings);
    const operations = mapInputs(node.operations, resolve);
    const relationships = node.relationships.map((found) => this.#resolveRelationship(node, found));

    return this.#expansion.of(node.name).map((self, position): Instance => {
      const reader = { self, related: relatedTo(self, relationships) };
      const bind = (map: ExpressionMap): ExpressionMap => this.attributes.bind(map, reader);
      return {
        address: self.address,
        id: this.#idOf(self),
        index: position + 1,
        type: node.type,
        hierarchy: node.hierarchy,
        ...(node.providerType && { providerType: node.providerType }),
        properties: bind(properties),
        ...(settings && { providerSettings: bind(settings) }),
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

  /** A count that is unknown, because its input is missing or wrong, is taken to be one. */
  #countOf({ counts, node }: Level): number {
    const scope = this.#resolver.scopeOf(node);
    const valueOf: Parameters<typeof countOf>[1] = (written, locate) =>
      this.#resolver.settle(written, scope, locate);
    return countOf(counts, valueOf, this.#report) ?? 1;
  }

  #idOf(copy: Copy): string {
    const renamedFrom = copy.node ? this.#lifecycleOf(copy.node).renamedFrom : [];
    const id = this.#ids.get(copy) ?? this.#instanceId(copy.address, renamedFrom);
    this.#ids.set(copy, id);
    return id;
  }

  #resolveRelationship(node: Node, relationship: NodeRelationship): Linked {
    const scope = newScope({ SOURCE: node.name, TARGET: relationship.target });
    const resolve = (map: ExpressionMap): ExpressionMap => this.#resolver.resolve(map, scope);
    const valueOf = (written: Expression) =>
      this.#resolver.settle(written, scope, relationship.locate);
    const link = linkOf(node, relationship, this.#expansion, valueOf, this.#report);
    for (const copy of this.#expansion.of(node.name)) this.#links += link(copy).length;
    if (this.#links > limits.links) {
      throw limitExceeded(limits.links, 'relationships between instances', relationship.locate);
    }
    return {
      ...relationship,
      properties: resolve(relationship.properties),
      sourceOperations: mapInputs(relationship.sourceOperations, resolve),
      targetOperations: mapInputs(relationship.targetOperations, resolve),
      link,
    };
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
