import { formatInstance } from '../../model/address.js';
import { Call, type Expression } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Instance, Relationship } from '../../model/topology.js';
import type { MappingContext } from '../mapping.js';
import { propertyOf, type Written } from '../written/written.js';
import type { CloudFamily } from './cloud-type.js';
import { Fields } from './fields.js';

/** The target of a relationship, as its source sees it. */
export class Neighbour {
  readonly instance: Instance;
  readonly relationship: Relationship;
  readonly #family: CloudFamily;
  readonly #context: MappingContext;

  constructor(relationship: Relationship, family: CloudFamily, context: MappingContext) {
    this.instance = context.instanceAt(relationship.target);
    this.relationship = relationship;
    this.#family = family;
    this.#context = context;
  }

  get key(): string {
    return partOfInstance(this.instance);
  }

  /** What it asks its service for. To read this does not count as mapping it. */
  get config(): Fields {
    return this.#family.configOf(this.instance, new Fields([]), () => {});
  }

  is(...types: readonly string[]): boolean {
    return types.some((type) => this.instance.hierarchy.includes(type));
  }

  /** Whether the relationship to it is of any of these types, or derives from one. */
  isBy(...types: readonly string[]): boolean {
    return types.some((type) => this.relationship.hierarchy.includes(type));
  }

  property(name: string): Written {
    return propertyOf(this.instance, name);
  }

  attribute(...path: Path): Expression {
    const { instance, relationship } = this;
    return new Call('attribute', [formatInstance(instance.address), ...path], relationship.locate);
  }

  /** Its own targets that are of any of these types. */
  related(...types: readonly string[]): Neighbour[] {
    return neighboursOf(this.instance, this.#family, this.#context).filter((it) => it.is(...types));
  }

  /** Its own targets by a relationship of any of these types. */
  relatedBy(...types: readonly string[]): Neighbour[] {
    const all = neighboursOf(this.instance, this.#family, this.#context);
    return all.filter((it) => it.isBy(...types));
  }
}

export function neighboursOf(
  { relationships }: Instance,
  family: CloudFamily,
  context: MappingContext,
): Neighbour[] {
  return relationships.map((relationship) => new Neighbour(relationship, family, context));
}

/** Each target once, by the first relationship to it. */
export function distinctTargets(all: readonly Neighbour[]): Neighbour[] {
  return all.filter(
    (it, index) => all.findIndex(({ instance }) => instance === it.instance) === index,
  );
}

/** For the part of a resource that is about an instance. It stays the same under scaling. */
export function partOfInstance({ address }: Instance): string {
  return [address.node, ...address.slot].join('/');
}
