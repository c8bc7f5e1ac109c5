import { valueAt, withValueAt, type Path } from '../../../model/path.js';
import { concealAt, reveal } from '../../../model/secret.js';
import { isList, isMap, member, type Value, type ValueMap } from '../../../model/value.js';
import { misuse } from './command-line.js';

/** A map that a script reaches as it would a dict in Python. */
export interface Dict {
  read(): ValueMap;
  /** Sets a top-level key, or with `undefined` deletes it. */
  write(key: string, value: Value | undefined): void;
}

export function readOnly(read: () => ValueMap, reason: string): Dict {
  return {
    read,
    write: () => {
      throw misuse(reason);
    },
  };
}

/** Calls a method of the dict, reads it or a path in it, or with two arguments writes at a path. */
export function accessProperties(dict: Dict, args: readonly Value[]): Value {
  const [name, second, third] = args;
  if (name === undefined) return dict.read();
  if (typeof name !== 'string') throw misuse('a property name must be text');
  const result = callMethod(dict, name, args.slice(1));
  if (result !== undefined) return result;
  if (third !== undefined) throw misuse(`too many arguments after ${name}: quote the value`);

  const [map, path] = [dict.read(), parsePath(name)];
  if (second === undefined) {
    const found = valueAt(map, path);
    if (found === undefined) throw misuse(`illegal path: ${name}`);
    return found;
  }
  const key = String(path[0]);
  const plain = reveal(map).value;
  if (!canHold(plain, path)) throw misuse(`illegal path: ${name}`);
  dict.write(key, withValueAt(member(plain, key) ?? null, path.slice(1), second));
  return null;
}

/** What is written where a secret was stays secret. */
export function concealLike(value: Value, earlier: Value): Value {
  return concealAt(value, reveal(earlier).paths);
}

/** Undefined if the arguments are no call of a method, so that its name is free to be a key. */
function callMethod(dict: Dict, name: string, args: readonly Value[]): Value | undefined {
  const [first, fallback] = args;
  if (name === 'update' && isMap(first)) {
    for (const [key, value] of Object.entries(first)) dict.write(key, value);
    return null;
  }
  if (name === 'clear' && first === undefined) {
    for (const key of Object.keys(dict.read())) dict.write(key, undefined);
    return null;
  }
  if (typeof first !== 'string' || !['get', 'pop', 'setdefault'].includes(name)) return undefined;

  const found = member(dict.read(), first);
  if (found !== undefined) {
    if (name === 'pop') dict.write(first, undefined);
    return found;
  }
  if (name === 'pop' && fallback === undefined) throw misuse(`illegal path: ${first}`);
  if (name === 'setdefault') dict.write(first, fallback ?? null);
  return fallback ?? null;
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
