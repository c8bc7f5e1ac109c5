import { formatInstance } from '../model/address.js';
import { error, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import type { Resource } from '../model/resource.js';
import { errandMember } from '../model/script-program.js';
import type { Instance } from '../model/topology.js';
import { lateView } from './lowering/attributes.js';
import type { Lowering } from './lowering/draft.js';
import { hasBody, layoutOf, partsOf, type Layout } from './lowering/layout.js';
import { draftScripts } from './lowering/script-draft.js';
import type { Scheduled } from './sequences.js';

/** An instance, for the commands that work on what is installed. */
export interface Member {
  readonly instance: Instance;
  /** The canonical addresses of its scripts, and of its other resources. */
  readonly scripts: readonly string[];
  readonly bodies: readonly string[];
  /** Whether anything but scripts makes it: those resources, or the inside of a Component. */
  readonly hasBody: boolean;
  /** The names of the runtime properties that those other resources give. */
  readonly attributes: readonly string[];
  /**
   * A resource that runs these operations on the instance and changes nothing else of it. Throws
   * if one has no implementation.
   */
  errand(operations: readonly Scheduled[]): Resource;
}

/** By the canonical text of the instance. */
export function describeMembers(
  lowering: Lowering,
  resources: ReadonlyMap<string, Resource>,
): Map<string, Member> {
  const memberOf = (layout: Layout): Member => {
    const scripts = [layout.before, layout.scripts].flatMap((part) => part?.key ?? []);
    return {
      instance: layout.instance,
      scripts,
      bodies: partsOf(layout).flatMap(({ key }) => (scripts.includes(key) ? [] : [key])),
      hasBody: hasBody(layout),
      attributes: [...((layout.mapped?.attributes ?? layout.body?.shape.fields)?.keys() ?? [])],
      errand: (operations) => errandOf(lowering, resources, layout.instance, operations),
    };
  };
  return new Map([...lowering.layouts].map(([text, layout]) => [text, memberOf(layout)]));
}

function errandOf(
  lowering: Lowering,
  resources: ReadonlyMap<string, Resource>,
  instance: Instance,
  operations: readonly Scheduled[],
): Resource {
  const refusals = operations.flatMap(refusalsOf);
  if (refusals.length > 0) throw new TopoplanError(refusals);
  const layout = layoutOf(lowering.layouts, formatInstance(instance.address));
  const holder = layout.scripts ?? layout.before;
  const declared = holder && resources.get(holder.key);
  if (!holder || !declared) throw new Error('An instance with a task has no scripts.');

  const schedule = { install: [], update: operations, uninstall: [] };
  const draft = draftScripts(lowering, layout, { ...holder, schedule });
  return {
    ...declared,
    isErrand: true,
    inputs: { [errandMember]: draft.read(lateView).inputs['update'] ?? {} },
    late: draft.late(lateView),
    replaceWith: [],
    locate: draft.locate,
  };
}

function refusalsOf({ fullName, operation }: Scheduled): readonly Diagnostic[] {
  if (operation.task) return [];
  const { implementation: it, refusal, locate } = operation;
  const subject = it.kind === 'plugin' ? `The plugin task ${it.plugin}.${it.task}` : fullName;
  return refusal ?? [error('unsupported-operation', `${subject} is not supported.`, locate())];
}
