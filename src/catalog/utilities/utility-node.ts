import { formatAddress } from '../../model/address.js';
import { Call, Reference, type Expression, type ExpressionMap } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { utilityDriver } from '../../model/utility.js';
import { member } from '../../model/value.js';
import type { Mapped, MappedResource } from '../mapping.js';
import {
  bindingsOf,
  creationIn,
  refuseRelationshipTasks,
  requireDeletion,
  requireUsualBindings,
} from '../mapping/bindings.js';
import { isEmpty } from '../written/preview.js';
import { inside, propertyOf, type Written } from '../written/written.js';

/** A node whose `create` and `delete` tasks resources stand in for. */
export interface UtilityNode {
  readonly standsFor: Mapped['standsFor'];
  /** The inputs of its creation. */
  readonly inputs: Written;
  /** An input of its creation, or else the property of that name. */
  setting(name: string): Written;
}

const roles = { create: /^(create|read)$/, delete: /^delete$/ };

/** `accepted` are the inputs that its creation takes. */
export function utilityNodeOf(
  instance: Instance,
  plugin: string,
  accepted: readonly string[],
): (UtilityNode & { readonly task: string }) | undefined {
  const bindings = bindingsOf(instance, plugin);
  const creation = creationIn(bindings, roles);
  if (!creation) return undefined;
  requireUsualBindings(bindings, creation, roles, accepted);
  refuseRelationshipTasks(instance, plugin);
  const { name: standsFor, task, inputs } = creation;
  if (task === 'create') requireDeletion(instance, bindings, roles);
  const setting = (name: string): Written => {
    const input = inside(inputs, name);
    return isEmpty(input.value) ? propertyOf(instance, name) : input;
  };
  return { standsFor, task, inputs, setting };
}

export interface ResourceOutline extends Partial<
  Pick<MappedResource, 'part' | 'sensitive' | 'writes'>
> {
  readonly type: string;
  readonly inputs: ExpressionMap;
  /** Where each input is written, for messages and `ignore_changes`. */
  readonly sources: { readonly [input: string]: readonly Written[] };
}

const connection = { driver: utilityDriver, name: '', settings: {} };

export function resourceOf(instance: Instance, outline: ResourceOutline): MappedResource {
  const { sources, ...given } = outline;
  const isIgnored = ({ path }: Written): boolean =>
    instance.lifecycle.ignoreChanges.some((ignored) =>
      ignored.every((step, index) => step === path[index]),
    );
  return {
    mode: 'managed',
    part: '',
    connection,
    ignoreChanges: Object.entries(sources).flatMap(([name, all]) =>
      all.some(isIgnored) ? [[name]] : [],
    ),
    sensitive: [],
    provides: [],
    requires: [],
    locate: ([name = ''] = []) =>
      member(sources, String(name))?.[0]?.locate() ?? instance.locate([]),
    ...given,
  };
}

/** How one of an instance's resources reads another. */
export function referenceTo(
  instance: Instance,
  resource: MappedResource,
  field: string,
): Reference {
  const { mode, type, part } = resource;
  const address = formatAddress({ mode, type, part, instance: instance.address });
  return new Reference(address, [field], 'optional');
}

export function joined(...parts: readonly Expression[]): Expression {
  return new Call('concat', parts);
}

/** A name of our own making has only the characters that a secret's may. */
export function defaultSecretName(name: string): string {
  return name.replace(/^\W|[^\w.~-]/g, '_');
}
