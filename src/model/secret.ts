import { valueAt, withValueAt, type Path } from './path.js';
import {
  isList,
  isMap,
  mapChildren,
  Secret,
  someChild,
  unknown,
  Unknown,
  type Value,
  type ValueMap,
} from './value.js';

export interface Revealed<T extends Value> {
  readonly value: T;
  /** Where the secrets were, for `concealAt`. */
  readonly paths: readonly Path[];
}

/** Takes every secret wrapper off. This is the only way to a secret's content. */
export function reveal(value: ValueMap): Revealed<ValueMap>;
export function reveal(value: Value): Revealed<Value>;
export function reveal(value: Value): Revealed<Value> {
  const paths: Path[] = [];
  if (!isMarked(value)) return { value, paths };
  const open = (current: Value, path: Path): Value => {
    if (current instanceof Secret) {
      paths.push(path);
      return Secret.open(current);
    }
    if (!isMarked(current)) return current;
    return mapChildren(current, (child, step) => open(child, [...path, step]));
  };
  return { value: open(value, []), paths };
}

export function conceal(value: Value): Secret {
  return value instanceof Secret ? value : new Secret(reveal(value).value);
}

/** Conceals what is at each path. A path that leads nowhere, or into a secret, changes nothing. */
export function concealAt(value: ValueMap, paths: readonly Path[]): ValueMap;
export function concealAt(value: Value, paths: readonly Path[]): Value;
export function concealAt(value: Value, paths: readonly Path[]): Value {
  return paths.reduce<Value>((current, path) => {
    const reached = reachablePart(current, path);
    const found = valueAt(current, reached);
    const isThere = reached.length === path.length || found instanceof Unknown;
    return found !== undefined && isThere ? withValueAt(current, reached, conceal(found)) : current;
  }, value);
}

/** The longest start of `path` that runs through plain lists and maps. */
function reachablePart(value: Value, path: Path): Path {
  let current: Value | undefined = value;
  let length = 0;
  for (const step of path) {
    current = isList(current) || isMap(current) ? valueAt(current, [step]) : undefined;
    if (current === undefined) break;
    length++;
  }
  return path.slice(0, length);
}

/** Whether anything in the value is marked secret, be it only a null. */
export function isMarked(value: Value): boolean {
  return typeof value === 'object' && (value instanceof Secret || someChild(value, isMarked));
}

/** Whether the value has something to hide. A sensitive attribute that is unset has not. */
export function holdsSecret(value: Value): boolean {
  if (value instanceof Secret) return Secret.open(value) !== null;
  return typeof value === 'object' && someChild(value, holdsSecret);
}

/** Whether nothing in the value is unknown, inside secrets too. */
export function isKnown(value: Value): boolean {
  return !holdsUnknown(value);
}

function holdsUnknown(value: Value): boolean {
  if (typeof value !== 'object') return false;
  if (value instanceof Secret) return holdsUnknown(Secret.open(value));
  return value instanceof Unknown || someChild(value, holdsUnknown);
}

export function isNull(value: Value): boolean {
  return (value instanceof Secret ? Secret.open(value) : value) === null;
}

/** Puts null in the place of every unknown. */
export function withoutUnknowns(value: ValueMap): ValueMap;
export function withoutUnknowns(value: Value): Value;
export function withoutUnknowns(value: Value): Value {
  if (value instanceof Unknown) return null;
  if (value instanceof Secret) return new Secret(withoutUnknowns(Secret.open(value)));
  return isKnown(value) ? value : mapChildren(value, (child) => withoutUnknowns(child));
}

/**
 * Applies a function of plain values. An unknown anywhere in the arguments gives an unknown, and a
 * secret anywhere in them gives a secret.
 */
export function lift(args: readonly Value[], compute: (plain: readonly Value[]) => Value): Value {
  const plain = args.map((argument) => reveal(argument).value);
  const result = plain.every(isKnown) ? compute(plain) : unknown;
  return args.some(isMarked) ? conceal(result) : result;
}
