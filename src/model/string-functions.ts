import { failure } from './diagnostic.js';
import { lift } from './secret.js';
import { describeKind, meaningOf, type Value } from './value.js';

type Compute = (args: Arguments) => Value;

/** Replacing can square a text's length, so it stops short of exhausting memory. */
const longestResult = 16 * 1024 * 1024;
const mostParts = 1_000_000;

/** Cloudify's functions on strings, which behave as Python's methods do and count code points. */
export const stringFunctions = Object.entries<Compute>({
  string_lower: (args) => args.text(0).toLowerCase(),
  string_upper: (args) => args.text(0).toUpperCase(),
  string_find: find,
  string_replace: replace,
  string_split: split,
}).map(([name, compute]) => {
  const apply = (args: readonly Value[]): Value =>
    lift(args, (plain) => compute(argumentsOf(name, plain)));
  return [name, apply] as const;
});

/** No message shows an argument, which may be a revealed secret. */
interface Arguments {
  text(index: number): string;
  optionalInteger(index: number): number | undefined;
}

function argumentsOf(name: string, args: readonly Value[]): Arguments {
  const wrong = (index: number, expected: string) => {
    const given = describeKind(args[index] ?? null);
    const message = `Argument ${index + 1} of ${name} must be ${expected}, not ${given}.`;
    return failure('invalid-argument', message);
  };
  return {
    text(index) {
      const value = args[index];
      if (typeof value === 'string') return value;
      throw wrong(index, 'a string');
    },
    optionalInteger(index) {
      const value = meaningOf(args[index] ?? null);
      if (value === null) return undefined;
      if (typeof value === 'number' && Number.isInteger(value)) return value;
      throw wrong(index, 'an integer');
    },
  };
}

function find(args: Arguments): number {
  const text = args.text(0);
  const offset = text.indexOf(args.text(1));
  return offset < 0 ? -1 : text.slice(0, offset).replace(/[^\0-\uFFFF]/gu, '.').length;
}

/** An empty `old` matches before each character and at the end. */
function replace(args: Arguments): string {
  const [text, old, replacement] = [args.text(0), args.text(1), args.text(2)];
  const count = args.optionalInteger(3) ?? -1;
  const parts = old === '' ? ['', ...partsOf(text, /(?:)/u), ''] : partsOf(text, old);
  const replaced = count < 0 ? parts.length - 1 : Math.min(count, parts.length - 1);
  if (text.length + replaced * (replacement.length - old.length) > longestResult) throw tooLarge();
  const head = parts.slice(0, replaced + 1).join(replacement);
  return [head, ...parts.slice(replaced + 1)].join(old);
}

function split(args: Arguments): Value {
  const [text, separator, index] = [args.text(0), args.text(1), args.optionalInteger(2)];
  if (separator === '') throw failure('invalid-argument', 'string_split needs a separator.');
  const parts = partsOf(text, separator);
  const result = index === undefined ? parts : parts.at(index);
  if (result !== undefined) return result;
  throw failure('invalid-argument', 'string_split gives too few parts for its index.');
}

function partsOf(text: string, separator: string | RegExp): string[] {
  const parts = text.split(separator, mostParts + 1);
  if (parts.length > mostParts) throw tooLarge();
  return parts;
}

function tooLarge(): Error {
  return failure('limit-exceeded', 'The result of this function is too large.');
}
