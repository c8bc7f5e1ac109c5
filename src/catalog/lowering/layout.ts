import { formatAddress, formatInstance, type ResourceAddress } from '../../model/address.js';
import { error, type Diagnostic } from '../../model/diagnostic.js';
import { operationOrders, operationType } from '../../model/script-program.js';
import type { Shape, Shapes } from '../../model/shape.js';
import { suggest } from '../../model/suggestion.js';
import type { Instance } from '../../model/topology.js';
import type { Mapped, MappedResource } from '../mapping.js';
import {
  filterSchedule,
  hasErrands,
  operationsIn,
  scheduleOf,
  type Schedule,
} from '../sequences.js';

/**
 * The resources that one instance becomes, in the order of their creation. Deleting them in
 * reverse gives Cloudify's order, with `unlink` between `stop` and `delete`.
 */
export interface Layout {
  readonly instance: Instance;
  /** The scripts that run before its other resources exist, and after they are gone. */
  readonly before?: ScriptPart;
  /** For a node of a provider's own type. */
  readonly body?: Part & { readonly source: string; readonly shape: Shape };
  /** For a node of a plugin's type. */
  readonly mapped?: Pick<Mapped, 'isComplete' | 'attributes' | 'encloses'> & {
    readonly parts: readonly MappedPart[];
  };
  /** All other scripts. It also holds what errands and relationships' scripts write on this instance. */
  readonly scripts?: ScriptPart;
}

export interface Part {
  readonly address: ResourceAddress;
  /** The address as canonical text. */
  readonly key: string;
}

export type MappedPart = Part & { readonly resource: MappedResource };

export type ScriptPart = Part & { readonly schedule: Schedule };

/** By the canonical text of the instance. */
export type Layouts = ReadonlyMap<string, Layout>;

/** Cloudify uninstalls a Component's deployment at `stop`, so these find it gone. */
const afterUninstall = new Set(['unlink', 'delete']);

const bodyOperations = new Set(['create', 'delete']);

/** The resources that are no scripts. They do not wait for each other. */
export function bodiesOf({ body, mapped }: Pick<Layout, 'body' | 'mapped'>): readonly Part[] {
  return body ? [body] : (mapped?.parts ?? []);
}

/** Whether anything but scripts makes it: its resources, or all that is inside a Component. */
export function hasBody(layout: Pick<Layout, 'body' | 'mapped'>): boolean {
  return bodiesOf(layout).length > 0 || layout.mapped?.encloses === true;
}

export function partsOf(layout: Layout): Part[] {
  return [layout.before, ...bodiesOf(layout), layout.scripts].filter((part) => part !== undefined);
}

/** The instance's own resources that one of them comes after. */
export function partsBefore(layout: Layout, part: Part): Part[] {
  if (part === layout.scripts) return partsOf(layout).slice(0, -1);
  return layout.before && part !== layout.before ? [layout.before] : [];
}

export function layoutOf(layouts: Layouts, instance: string): Layout {
  const layout = layouts.get(instance);
  if (!layout) throw new Error(`The topology has no instance ${instance}.`);
  return layout;
}

export function layOut(
  instances: readonly Instance[],
  shapes: ReadonlyMap<string, Shapes>,
  mappings: ReadonlyMap<string, Mapped>,
  problems: Diagnostic[],
): Layouts {
  const scheduled = instances.map((instance) => ({ instance, schedule: scheduleOf(instance) }));
  const written = new Set(
    scheduled.flatMap(({ schedule }) =>
      operationsIn(schedule).map(({ via }) => via?.relationship.target),
    ),
  );
  return new Map(
    scheduled.map(({ instance, schedule }): [string, Layout] => {
      const name = formatInstance(instance.address);
      const body = bodyOf(instance, schedule, shapes, problems);
      const mapping = mappings.get(name);
      const mapped = mapping && mappedOf(instance, mapping);
      const isOuter = (operation: { name: string }): boolean =>
        hasBody({ body, mapped }) &&
        (surrounds(operation.name, mapping?.standsFor ?? 'create') ||
          (mapped?.encloses === true && afterUninstall.has(operation.name)));
      const inner = filterSchedule(schedule, (operation) => !isOuter(operation));
      const before = scriptPart(instance, 'before', filterSchedule(schedule, isOuter), false);
      return [
        name,
        {
          instance,
          before,
          body,
          mapped,
          scripts: scriptPart(instance, '', inner, written.has(name) || hasErrands(instance)),
        },
      ];
    }),
  );
}

/** Whether an operation runs before the one that resources stand in for, or after their deletion. */
function surrounds(operation: string, standIn: string): boolean {
  const { install } = operationOrders;
  const earlier = install.slice(0, install.indexOf(standIn));
  return [operation, `(${operation})`].some((it) => it === 'postdelete' || earlier.includes(it));
}

function mappedOf(
  instance: Instance,
  { resources, attributes, encloses, isComplete }: Mapped,
): Layout['mapped'] {
  const parts = resources.map((resource) => {
    const { mode, type, part } = resource;
    const address = { mode, type, instance: instance.address, part };
    return { address, key: formatAddress(address), resource };
  });
  return { parts, attributes, encloses, isComplete };
}

function scriptPart(
  instance: Instance,
  part: string,
  schedule: Schedule,
  isNeeded: boolean,
): ScriptPart | undefined {
  if (!isNeeded && operationsIn(schedule).length === 0) return undefined;
  const address = {
    mode: 'managed',
    type: operationType,
    instance: instance.address,
    part,
  } as const;
  return { address, key: formatAddress(address), schedule };
}

function bodyOf(
  instance: Instance,
  schedule: Schedule,
  shapes: ReadonlyMap<string, Shapes>,
  problems: Diagnostic[],
): Layout['body'] {
  if (!instance.providerType) return undefined;
  const { source, mode, type } = instance.providerType;
  const shape = shapes.get(source)?.find(mode, type);
  if (!shape) {
    const [kind, other] =
      mode === 'data' ? ['data source', type] : ['resource type', `data.${type}`];
    const isOtherKind = shapes.get(source)?.find(mode === 'data' ? 'managed' : 'data', type);
    problems.push(
      error('unknown-type', `Provider ${source} has no ${kind} "${type}".`, {
        ...instance.locate(['type']),
        hint: isOtherKind
          ? `Did you mean "${other}"?`
          : suggest(type, shapes.get(source)?.names(mode) ?? []),
      }),
    );
    return undefined;
  }
  for (const { name, operation } of operationsIn(schedule)) {
    if (!bodyOperations.has(name)) continue;
    problems.push(
      error(
        'operation-conflict',
        `The provider carries out "${name}" for a node of type ${type}.`,
        {
          ...operation.locate(),
          hint: `Bind the script to "${name === 'create' ? 'configure' : 'stop'}" instead.`,
        },
      ),
    );
  }
  const address = { mode, type, instance: instance.address, part: '' };
  return { address, key: formatAddress(address), source, shape };
}
