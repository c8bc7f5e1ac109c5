import { formatAddress, formatInstance, type ResourceAddress } from '../model/address.js';
import { error, type Diagnostic } from '../model/diagnostic.js';
import { operationType } from '../model/script-program.js';
import type { Shape, Shapes } from '../model/shape.js';
import { suggest } from '../model/suggestion.js';
import type { Instance } from '../model/topology.js';
import { filterSchedule, operationsIn, scheduleOf, type Schedule } from './sequences.js';

/**
 * The resources that one instance becomes, in the order of their creation. Deleting them in
 * reverse gives Cloudify's order, with `unlink` between `stop` and `delete`.
 */
export interface Layout {
  readonly instance: Instance;
  /** The scripts that run before a provider's resource exists, and after it is gone. */
  readonly before?: ScriptPart;
  readonly body?: Part & { readonly source: string; readonly shape: Shape };
  /** All other scripts. It also holds what relationships' scripts write on this instance. */
  readonly scripts?: ScriptPart;
}

export interface Part {
  readonly address: ResourceAddress;
  /** The address as canonical text. */
  readonly key: string;
}

export type ScriptPart = Part & { readonly schedule: Schedule };

/** By the canonical text of the instance. */
export type Layouts = ReadonlyMap<string, Layout>;

const outerOperations = new Set(['validation.create', 'precreate', 'postdelete']);
const bodyOperations = new Set(['create', 'delete']);

export function partsOf({ before, body, scripts }: Layout): Part[] {
  return [before, body, scripts].filter((part) => part !== undefined);
}

export function layoutOf(layouts: Layouts, instance: string): Layout {
  const layout = layouts.get(instance);
  if (!layout) throw new Error(`The topology has no instance ${instance}.`);
  return layout;
}

export function layOut(
  instances: readonly Instance[],
  shapes: ReadonlyMap<string, Shapes>,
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
      const isOuter = (operation: { name: string }): boolean =>
        body !== undefined && outerOperations.has(operation.name);
      const inner = filterSchedule(schedule, (operation) => !isOuter(operation));
      const before = scriptPart(instance, 'before', filterSchedule(schedule, isOuter), false);
      return [
        name,
        { instance, before, body, scripts: scriptPart(instance, '', inner, written.has(name)) },
      ];
    }),
  );
}

function scriptPart(
  instance: Instance,
  part: string,
  schedule: Schedule,
  isWritten: boolean,
): ScriptPart | undefined {
  if (!isWritten && operationsIn(schedule).length === 0) return undefined;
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
