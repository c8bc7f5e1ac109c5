import * as v from 'valibot';
import { failure } from '../../model/diagnostic.js';
import type { ResourceObject } from '../../model/driver.js';
import { valueAt } from '../../model/path.js';
import { runtimeProperties, unfinishedMember, type Phase } from '../../model/script-program.js';
import { reveal } from '../../model/secret.js';
import type { Value, ValueMap } from '../../model/value.js';
import { membersAt, textAt } from './fields.js';
import { phases } from './lifecycle.js';

export const schemaVersion = 0;

export type Unfinished = {
  readonly phase: Phase;
  /** The key of the operation that failed or was next. It may have had some of its effect. */
  readonly operation: string;
  /** The keys of the operations that need not run again. */
  readonly done: readonly string[];
  /** The keys of those that were still to run, from `operation` on. */
  readonly due: readonly string[];
};

const unfinishedSchema = v.object({
  phase: v.picklist(phases),
  operation: v.string(),
  done: v.array(v.string()),
  due: v.array(v.string()),
});

/** What an object has besides its inputs. */
export interface Parts {
  /** Tells one installation of an instance from the next. */
  readonly id: Value;
  readonly properties: Value;
  readonly memo: ValueMap;
}

export function objectOf(
  inputs: ValueMap,
  { id, properties, memo }: Parts,
  unfinished?: Unfinished,
): ResourceObject {
  const progress: ValueMap = unfinished ? { [unfinishedMember]: unfinished } : {};
  const value = { id, ...inputs, [runtimeProperties]: properties, ...progress };
  return { inputs, value, memo: withoutAside(memo), schemaVersion };
}

/** An object after work that is no phase of its own, so that any which is unfinished stays so. */
export function withProgress(
  object: ResourceObject,
  { properties, memo }: Omit<Parts, 'id'>,
  inputs = object.inputs,
): ResourceObject {
  const value = { ...object.value, ...inputs, [runtimeProperties]: properties };
  return { ...object, inputs, value, memo };
}

/** Notes which operation of such work has begun and not ended. */
export function withAside(object: ResourceObject, key: string | undefined): ResourceObject {
  const memo = withoutAside(object.memo);
  return { ...object, memo: key === undefined ? memo : { ...memo, aside: key } };
}

export function asideOf({ memo }: ResourceObject): string | undefined {
  return textAt(memo, 'aside') || undefined;
}

function withoutAside(memo: ValueMap): ValueMap {
  const { aside: _, ...others } = memo;
  return others;
}

export function idOf({ value }: ResourceObject): Value {
  return value['id'] ?? null;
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

/** What inputs say of an operation, in whichever phase it is. */
export function summaryOf(inputs: ValueMap, key: string): Value {
  return phases.flatMap((phase) => valueAt(inputs, [phase, key]) ?? [])[0] ?? null;
}
