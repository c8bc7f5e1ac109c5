import { mapOf, member, type Value, type ValueMap } from '../../../model/value.js';
import { concealLike, type Dict } from './properties.js';

/** The top-level runtime properties that a task has changed. `undefined` deletes one. */
export type Writes = Map<string, Value | undefined>;

export function withWrites(properties: ValueMap, writes: Writes): ValueMap {
  if (writes.size === 0) return properties;
  const entries = [...new Map([...Object.entries(properties), ...writes])];
  return mapOf(entries.flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])));
}

/** Stored properties under the writes, which it adds to. A write costs the same however many there are. */
export function recordingDict(readStored: () => ValueMap, writes: Writes): Dict {
  let stored: ValueMap | undefined;
  return {
    read: () => {
      stored = readStored();
      return withWrites(stored, writes);
    },
    write: (key, value) => {
      stored ??= readStored();
      const earlier = writes.get(key) ?? member(stored, key) ?? null;
      writes.set(key, value === undefined ? undefined : concealLike(value, earlier));
    },
  };
}
