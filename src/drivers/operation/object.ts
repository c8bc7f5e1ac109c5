import * as v from 'valibot';
import { failure } from '../../model/diagnostic.js';
import type { ResourceObject } from '../../model/driver.js';
import { valueAt } from '../../model/path.js';
import { runtimeProperties } from '../../model/script-program.js';
import { conceal, reveal } from '../../model/secret.js';
import { isMap, mapMembers, Secret, type Value, type ValueMap } from '../../model/value.js';
import { phases, type Phase } from './lifecycle.js';

export const schemaVersion = 0;

/** The member of a value that is there only while a phase has begun and not ended. */
export const unfinishedMember = 'unfinished';

export type Unfinished = {
  readonly phase: Phase;
  /** The key of the operation that failed or was next. It may have had some of its effect. */
  readonly operation: string;
  /** The keys of the operations that need not run again. */
  readonly done: readonly string[];
};

const unfinishedSchema = v.object({
  phase: v.picklist(phases),
  operation: v.string(),
  done: v.array(v.string()),
});

export function objectOf(
  inputs: ValueMap,
  properties: Value,
  memo: ValueMap,
  unfinished?: Unfinished,
): ResourceObject {
  const progress: ValueMap = unfinished ? { [unfinishedMember]: unfinished } : {};
  const value = { ...inputs, [runtimeProperties]: properties, ...progress };
  return { inputs, value, memo, schemaVersion };
}

export function unfinishedOf(object: ResourceObject): Unfinished | undefined {
  const { value } = reveal(valueAt(object.value, [unfinishedMember]) ?? null);
  if (value === null) return undefined;
  if (v.is(unfinishedSchema, value)) return value;
  throw failure('invalid-state', 'The record of which scripts have run is damaged.', {
    hint: 'Restore the state from a backup, or forget the resource with "topoplan state rm".',
  });
}

/** The runtime properties that an object's own scripts have set. */
export function propertiesOf(object: ResourceObject | null): ValueMap {
  return membersAt(object?.value ?? null, runtimeProperties);
}

/** The members of a map, each of them secret if the map is. Anything else has none. */
export function membersOf(value: Value): ValueMap {
  if (isMap(value)) return value;
  const content = value instanceof Secret ? reveal(value).value : null;
  return isMap(content) ? mapMembers(content, (child) => conceal(child)) : {};
}

export function membersAt(value: Value, key: string): ValueMap {
  return membersOf(valueAt(value, [key]) ?? null);
}
