/** Between what a provider says of a resource and the `ResourceObject` that state keeps. */
import * as v from 'valibot';
import { failure } from '../../model/diagnostic.js';
import type { ResourceObject } from '../../model/driver.js';
import { conceal, holdsSecret, reveal, withoutUnknowns } from '../../model/secret.js';
import { mapMembers, type Value, type ValueMap } from '../../model/value.js';
import type { Fields, Message } from '../../plugin/protobuf.js';
import { readDynamicValue, writeDynamicValue } from './protocol/dynamic-value.js';
import type { ResourceType } from './resource-type.js';
import { withoutWriteOnly } from './schema.js';
import { tag, untag, type Slot } from './values/dynamic.js';
import { concealValue } from './values/sensitivity.js';
import { parseType } from './values/type.js';
import { outlineUnknowns } from './values/unknowns.js';

/** A resource's identity, with the version of the identity schema that it follows. */
export type Identity = { readonly version: number; readonly value: Value };

/** What a `memo` holds. */
export interface Notes {
  readonly privateData: Buffer;
  readonly identity: Identity | undefined;
  readonly slots: readonly Slot[];
}

/** An object as a provider gave it: plain, with sets in order and nothing concealed. */
export interface Answer extends Notes {
  readonly value: ValueMap;
}

export const noNotes: Notes = { privateData: Buffer.alloc(0), identity: undefined, slots: [] };

const anyValue = v.custom<Value>(() => true);

const memoSchema = v.object({
  private: v.optional(v.string(), ''),
  identity: v.optional(v.object({ version: v.number(), value: anyValue })),
  types: v.optional(
    v.array(v.object({ path: v.array(v.union([v.string(), v.number()])), type: anyValue })),
    [],
  ),
});

export function notesOf(object: ResourceObject | null): Notes {
  if (!object) return noNotes;
  const memo = v.safeParse(memoSchema, reveal(object.memo).value);
  if (!memo.success) throw failure('invalid-state', "The provider's notes in state are damaged.");
  return {
    privateData: Buffer.from(memo.output.private, 'base64'),
    identity: memo.output.identity,
    slots: memo.output.types.map(({ path, type }) => ({ path, type: parseType(type) })),
  };
}

export function answerOf(
  { schema }: ResourceType,
  tagged: ValueMap,
  notes: Omit<Notes, 'slots'>,
): Answer {
  const { value, slots } = untag(schema.type, withoutWriteOnly(schema.fields, tagged));
  return { ...notes, value: value as ValueMap, slots };
}

export interface Provenance {
  /** Validated inputs, which may still hold write-only values. */
  readonly inputs: ValueMap;
  /** What the provider was sent, where that is not `inputs`. Its secrets mark the value. */
  readonly config?: ValueMap;
  /** The object that this one was read from. */
  readonly source?: ResourceObject;
}

export function objectOf(
  { schema }: ResourceType,
  { value: plain, privateData, identity, slots }: Answer,
  { inputs, config = inputs, source }: Provenance,
): ResourceObject {
  const value = concealValue(schema, plain, slots, withoutWriteOnly(schema.fields, config));
  const memo: ValueMap = {
    ...(privateData.length > 0 && { private: privateData.toString('base64') }),
    ...(identity && { identity }),
    ...(slots.length > 0 && { types: slots }),
  };
  // Nobody knows what a provider copies into its notes, so they are as secret as anything it saw.
  const sawSecret = [value, inputs, source?.value ?? null, source?.memo ?? null].some(holdsSecret);
  return {
    inputs: withoutWriteOnly(schema.fields, inputs),
    value: outlineUnknowns(schema.type, value),
    memo: sawSecret ? mapMembers(memo, (note) => conceal(note)) : memo,
    schemaVersion: schema.version,
  };
}

/** An object's value in tagged form, or null for no object. */
export function taggedState({ schema }: ResourceType, object: ResourceObject | null): Value {
  return object && tag(schema.type, reveal(object.value).value, notesOf(object).slots);
}

export function writeState(type: ResourceType, object: ResourceObject | null): Fields {
  return writeDynamicValue(type.schema.type, taggedState(type, object));
}

/** Writes a `ResourceIdentityData`. */
export function writeIdentity(
  type: ResourceType,
  { identity }: Pick<Notes, 'identity'>,
): Fields | undefined {
  if (!type.identity || !identity) return undefined;
  return { 1: writeDynamicValue(type.identity.type, tag(type.identity.type, identity.value)) };
}

/** Reads a `ResourceIdentityData`. Providers work without one, so a bad one is left out. */
export function readIdentity(type: ResourceType, message: Message): Identity | undefined {
  if (!type.identity) return undefined;
  try {
    const value = withoutUnknowns(readDynamicValue(type.identity.type, message.message(1)));
    return value === null ? undefined : { version: type.identity.version, value };
  } catch {
    return undefined;
  }
}
