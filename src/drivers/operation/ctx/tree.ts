import { pythonText } from '../../../model/python-text.js';
import { suggest } from '../../../model/suggestion.js';
import { isMap, mapMembers, member, type Value, type ValueMap } from '../../../model/value.js';
import { misuse } from './command-line.js';

export type Result = Value | Buffer | Promise<Value | Buffer>;

/** A part of `ctx`, given the arguments that follow its name. */
export type Part = (args: readonly Value[], trail: string) => Result;

export type Parts = Readonly<Record<string, Part>>;

/** A part whose next argument picks one of its members. There `-` may stand for `_`. */
export function branch(members: Parts): Part {
  return ([first, ...rest], trail) => {
    const names = Object.keys(members);
    if (first === undefined) throw misuse(`${trail} needs one of: ${names.join(', ')}`);
    const name = pythonText(first).replaceAll('-', '_');
    const part = member(members, name);
    if (part) return part(rest, `${trail} ${name}`);
    throw misuse(`"${trail} ${name}" is not supported. ${suggest(name, names) ?? ''}`.trim());
  };
}

export function field(read: () => Value): Part {
  return (args, trail) => {
    if (args.length > 0) throw misuse(`${trail} takes no arguments`);
    return read();
  };
}

/** A field for each value, and a branch for each map. */
export function fields(values: ValueMap): Parts {
  return mapMembers(values, (value) => (isMap(value) ? branch(fields(value)) : field(() => value)));
}

/** A part that is called as in Python: a last argument that is a map supplies parameters by name. */
export function method(parameters: readonly string[], call: (...args: Value[]) => Result): Part {
  return (args, trail) => {
    const last = args.at(-1);
    const [positional, named] = isMap(last) ? [args.slice(0, -1), last] : [args, {}];
    const open = parameters.slice(positional.length);
    if (
      positional.length > parameters.length ||
      !Object.keys(named).every((key) => open.includes(key))
    ) {
      throw misuse(`${trail} takes ${parameters.join(' and ')}`);
    }
    return call(...positional, ...open.map((name) => member(named, name) ?? null));
  };
}

export function refusal(reason: string): Part {
  return (_args, trail) => {
    throw misuse(`"${trail}" ${reason}`);
  };
}
