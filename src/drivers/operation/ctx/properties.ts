import { valueAt, withValueAt, type Path } from '../../../model/path.js';
import { concealAt, reveal } from '../../../model/secret.js';
import { isList, isMap, member, type Value, type ValueMap } from '../../../model/value.js';
import { misuse } from './command-line.js';

/** Takes the new value of one top-level key. */
export type Write = (key: string, value: Value) => void;

/** In Cloudify these reach methods of Python's dict, so they must not be taken for keys. */
const changingMethods = new Set(['clear', 'pop', 'popitem', 'setdefault', 'update']);

/** Reads a map, or a path in it, or with two arguments writes at a path. */
export function accessProperties(map: ValueMap, args: readonly Value[], write: Write): Value {
  const [name, second, third] = args;
  if (name === undefined) return map;
  if (typeof name !== 'string') throw misuse('a property name must be text');
  if (changingMethods.has(name)) throw misuse(`the dict method ${name} is not supported`);
  if (name === 'get' && typeof second === 'string') {
    const found = member(map, second);
    return found === undefined ? (third ?? null) : found;
  }
  if (third !== undefined) throw misuse(`too many arguments after ${name}: quote the value`);

  const path = parsePath(name);
  if (second === undefined) {
    const found = valueAt(map, path);
    if (found === undefined) throw misuse(`illegal path: ${name}`);
    return found;
  }
  const { value: plain, paths } = reveal(map);
  if (!canHold(plain, path)) throw misuse(`illegal path: ${name}`);
  const key = String(path[0]);
  write(key, valueAt(concealAt(withValueAt(plain, path, second), paths), [key]) ?? null);
  return null;
}

function parsePath(text: string): Path {
  return text.split('.').flatMap((segment) => {
    const [, key, index] = /^(.+)\[(\d+)\]$/.exec(segment) ?? [];
    return key === undefined ? [segment] : [key, Number(index)];
  });
}

/** A write makes missing maps, but no list or list item, and never writes through a scalar. */
function canHold(value: Value | undefined, [step, ...rest]: Path): boolean {
  if (step === undefined) return true;
  if (typeof step === 'number') {
    return isList(value) && step < value.length && canHold(value[step], rest);
  }
  if (value === undefined) return canHold(undefined, rest);
  return isMap(value) && canHold(member(value, step), rest);
}
