import { sameValue } from '../../../model/equality.js';
import { parseJson } from '../../../model/json.js';
import { valueAt } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import {
  childrenOf,
  isList,
  isMap,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { textAt } from './fields.js';

/** What one manager holds at and below a field, in the FieldsV1 format. */
interface Holding {
  readonly isOwn: boolean;
  readonly fields: ValueMap;
}

/**
 * The live object cut down to the fields that a manifest sets, with nothing concealed. The live
 * `managedFields` tell which lists merge, and by what keys. Given the `manager` that applied the
 * manifest, it also shows what another has added to a list or map that is only ever set whole.
 */
export function project(live: ValueMap, manifest: ValueMap, manager?: string): ValueMap {
  const plain = reveal(live).value;
  const entries = childrenOf(valueAt(plain, ['metadata', 'managedFields']) ?? null);
  const holdings = entries.flatMap((entry) => {
    const fields = valueAt(entry, ['fieldsV1']);
    const isOwn = manager === undefined || textAt(entry, 'manager') === manager;
    return isMap(fields) ? [{ isOwn, fields }] : [];
  });

  const cutMap = (found: ValueMap, wanted: ValueMap, held: readonly Holding[]): ValueMap => {
    const members: [string, Value][] = [];
    for (const [key, child] of Object.entries(wanted)) {
      const there = member(found, key) ?? null;
      const inner = below(held, `f:${key}`);
      if (there !== null) members.push([key, cut(there, child, inner)]);
      // The server leaves out most empty values, though it records who set them.
      else if (isEmpty(child) && (manager === undefined || inner.length > 0)) {
        members.push([key, child]);
      }
    }
    return mapOf(members);
  };

  const cut = (found: Value, wanted: Value, held: readonly Holding[]): Value => {
    if (typeof found !== 'object') return found;
    const isTaken = held.length > 0 && held.every((it) => !it.isOwn && isEmptyMap(it.fields));
    if (isTaken) return found;
    if (isMap(found) && isMap(wanted)) return cutMap(found, wanted, held);
    return isList(found) && isList(wanted) ? cutList(found, wanted, held) : found;
  };

  const cutList = (found: readonly Value[], wanted: readonly Value[], held: readonly Holding[]) => {
    const steps = held.flatMap(({ fields }) => Object.keys(fields));
    if (steps.some((step) => step.startsWith('v:'))) {
      return found.filter((item) => wanted.some((other) => sameValue(item, other)));
    }
    const keyed = steps.filter((step) => step.startsWith('k:'));
    const keys = holdings.length === 0 ? guessKeys(wanted) : keysOf(keyed[0]);
    if (keys.length === 0)
      return found.map((item, index) => cut(item, wanted[index] ?? item, held));
    const stepsByKey = new Map(
      keyed.map((step) => [identify(parseJson(step.slice(2)), keys), step]),
    );
    const wantedByKey = new Map(wanted.map((item) => [identify(item, keys), item]));
    return found.flatMap((item) => {
      const key = identify(item, keys);
      const match = wantedByKey.get(key) ?? wanted.find((other) => omitsKey(other, item, keys));
      return match === undefined ? [] : [cut(item, match, below(held, stepsByKey.get(key) ?? ''))];
    });
  };

  return cutMap(plain, reveal(manifest).value, holdings);
}

/** Who holds a field whole holds all that is in it. */
function below(held: readonly Holding[], step: string): Holding[] {
  return held.flatMap((holding) => {
    const fields = member(holding.fields, step);
    if (isMap(fields)) return [{ isOwn: holding.isOwn, fields }];
    return holding.isOwn && isEmptyMap(holding.fields) ? [holding] : [];
  });
}

function keysOf(step: string | undefined): string[] {
  const key = step === undefined ? null : parseJson(step.slice(2));
  return isMap(key) ? Object.keys(key) : [];
}

/** For an object that comes without its managers. */
function guessKeys(items: readonly Value[]): string[] {
  const names = new Set(items.map((item) => textAt(item, 'name')));
  return names.size === items.length && names.size > 0 && !names.has(undefined) ? ['name'] : [];
}

function keyAt(item: Value, key: string): Value | undefined {
  return valueAt(item, [key]) ?? (key === 'protocol' ? 'TCP' : undefined);
}

function identify(item: Value, keys: readonly string[]): string {
  return JSON.stringify(keys.map((key) => keyAt(item, key)));
}

/** Whether an item leaves part of its key to a default, and agrees with a live one in the rest. */
function omitsKey(wanted: Value, found: Value, keys: readonly string[]): boolean {
  const given = keys.filter((key) => keyAt(wanted, key) !== undefined);
  return given.length < keys.length && identify(wanted, given) === identify(found, given);
}

function isEmptyMap(map: ValueMap): boolean {
  return Object.keys(map).length === 0;
}

function isEmpty(value: Value): boolean {
  if (isList(value)) return value.length === 0;
  return isMap(value) ? Object.values(value).every(isEmpty) : !value;
}
