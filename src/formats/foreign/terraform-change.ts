import * as v from 'valibot';
import type { ForeignResource } from '../../model/document.js';
import type { Path } from '../../model/path.js';
import type { Action } from '../../model/plan.js';
import type { Written } from '../../model/survey.js';
import { isMap, type ValueMap } from '../../model/value.js';
import { objectAddress } from './addresses.js';
import { at } from './editing.js';
import { concealAttributes, withUnknowns } from './masks.js';
import { mapSchema, valueSchema, type Source } from './source.js';
import { identitySchema } from './terraform-state.js';

/** Where the old object is forgotten, nothing is deleted: it is a creation, and no replacement. */
const actions = new Map<string, Action>([
  ['no-op', 'no-op'],
  ['create', 'create'],
  ['read', 'read'],
  ['open', 'no-op'],
  ['update', 'update'],
  ['delete', 'delete'],
  ['forget', 'forget'],
  ['delete,create', 'replace'],
  ['create,delete', 'replace'],
  ['forget,create', 'create'],
  ['create,forget', 'create'],
]);

const reasons = new Map([
  ['replace_because_cannot_update', 'it cannot be changed in place'],
  ['replace_because_tainted', 'it is tainted'],
  ['replace_by_request', 'as requested'],
  ['replace_by_triggers', 'something that triggers its replacement changes'],
  ['delete_because_no_resource_config', 'no longer in the configuration'],
  ['delete_because_wrong_repetition', 'its key does not suit its count or for_each'],
  ['delete_because_count_index', 'its index is beyond the count'],
  ['delete_because_each_key', 'its key is no longer in use'],
  ['delete_because_enabled_false', 'no longer enabled'],
  ['delete_because_no_module', 'its module is no longer in the configuration'],
  ['delete_because_no_move_target', 'it moved to an address that is not in the configuration'],
  ['read_because_config_unknown', 'during apply, when its inputs are known'],
  ['read_because_dependency_pending', 'during apply, after what it depends on has changed'],
  ['read_because_check_nested', 'during apply, for a check'],
]);

export const changeSchema = v.object({
  ...identitySchema.entries,
  previous_address: v.optional(v.string()),
  /** In our own plans: the Helm release that the object is part of. */
  parent_address: v.optional(v.string()),
  deposed: v.optional(v.string()),
  action_reason: v.optional(v.string()),
  change: v.object({
    actions: v.pipe(
      v.array(v.string()),
      v.check((names) => actions.has(names.join())),
    ),
    before: v.nullish(mapSchema, null),
    after: v.nullish(mapSchema, null),
    after_unknown: valueSchema,
    after_sensitive: valueSchema,
    replace_paths: v.nullish(v.array(v.array(valueSchema)), []),
    importing: v.nullish(mapSchema, null),
  }),
});

export type ChangeEntry = v.InferOutput<typeof changeSchema>;

export function changedResource(
  entry: ChangeEntry,
  path: Path,
  source: Source,
  written: (after: ValueMap | null) => Omit<Written, 'locate'>,
): ForeignResource {
  const { mode, type, name, change } = entry;
  const { before } = change;
  const completed = withUnknowns(change.after, change.after_unknown);
  const concealed = concealAttributes(completed, change.after_sensitive);
  const after = isMap(concealed) ? concealed : null;
  const action = actions.get(change.actions.join()) ?? 'no-op';
  if (after === null && ['create', 'update', 'replace'].includes(action)) {
    throw source.malformed([...path, 'change', 'after'], 'is missing');
  }
  return {
    address: objectAddress(entry.address, entry.deposed),
    mode,
    type,
    name,
    provider: entry.provider_name,
    action,
    before,
    after,
    id: at(before, 'id'),
    notes: notesOf(entry),
    replacePaths: change.replace_paths.map(plainStart),
    createFirst: change.actions.join() === 'create,delete',
    isImported: change.importing !== null,
    isLeftInPlace: change.actions.includes('forget'),
    ...written(after),
    locate: source.locator(path, ['change', after ? 'after' : 'before']),
  };
}

/** A step into a set is the item's whole value, which no `Path` can hold. */
function plainStart(steps: readonly unknown[]): Path {
  const end = steps.findIndex((step) => typeof step !== 'string' && typeof step !== 'number');
  return (end < 0 ? steps : steps.slice(0, end)) as Path;
}

function notesOf({ change, action_reason: reason, parent_address: parent }: ChangeEntry): string[] {
  const isForgotten = change.actions.includes('forget');
  return [
    parent && `part of ${parent}`,
    change.importing && change.actions.join() !== 'no-op' && 'imported first',
    reason && (reasons.get(reason) ?? reason.replaceAll('_', ' ')),
    isForgotten && `${change.actions.length > 1 ? 'the old one is ' : ''}left in place`,
    change.actions.join() === 'create,delete' && 'the new one is created first',
  ].filter((note) => typeof note === 'string');
}
