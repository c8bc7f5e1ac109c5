import { childAt } from '../path.js';
import { childrenOf, isList, isMap, type Value } from '../value.js';
import { quoted } from './tags.js';

/** Words that stand in for a secret and for an unknown. Each is a plain scalar in YAML. */
export const secretMark = 'topoplan0secret0';
export const unknownMark = 'topoplan0unknown0';

/** The marks in a value's text and keys, joined. Empty where there are none. */
export function marksIn(value: Value): string {
  const text = JSON.stringify(value).toLowerCase();
  return [secretMark, unknownMark].filter((mark) => text.includes(mark)).join('');
}

/** For each name in a template, the values that it may have. */
export type Names = ReadonlyMap<string, readonly Value[]>;

/** Stands for a value that the template has worked out from marks, and so does not have. */
export function derivedFrom(marks: string): Value {
  return `?${marks}`;
}

const step = String.raw`\.(\w+)\b(?!\s*\()|\[\s*(?:"([^"]*)"|'([^']*)'|(-?\d+))\s*\]`;
const reference = String.raw`(?<name>[A-Za-z_]\w*)(?<steps>(?:${step})*)`;
const definedness = String.raw`(?<test>\s+is\s+(?:not\s+)?(?:un)?defined\b)?`;
const references = new RegExp(
  String.raw`${quoted}|(?<![\w.]|\|\s*)${reference}${definedness}`,
  'g',
);
const loneReference = new RegExp(String.raw`^\s*${reference}\s*$`);

interface Reach {
  readonly values: readonly Value[];
  /** Whether the template has these values, and so can print them. */
  readonly isExact: boolean;
}

function follow(names: Names, { name = '', steps = '' }: Partial<Record<string, string>>): Reach {
  let values = names.get(name) ?? [];
  let isExact = !values.some((it) => typeof it === 'string' && marksIn(it) && it.startsWith('?'));
  for (const [, ...spellings] of steps.matchAll(new RegExp(step, 'g'))) {
    const key = spellings.find((it) => it !== undefined) ?? '';
    values = values.map((value) => {
      if (isMap(value)) return childAt(value, key) ?? null;
      if (isList(value)) return childAt(value, Number(key)) ?? null;
      isExact &&= marksIn(value) === '';
      return value;
    });
  }
  return { values, isExact };
}

/** The values of code that is nothing but a variable and steps into it, if the template has them. */
export function valuesOf(code: string, names: Names): readonly Value[] | undefined {
  const parts = loneReference.exec(code)?.groups;
  const reach = parts && follow(names, parts);
  return reach?.isExact ? reach.values : undefined;
}

/** The marks on which code depends. That a marked variable is defined is known. */
export function marksRead(code: string, names: Names): string {
  const read = [...code.matchAll(references)].flatMap(({ groups = {} }) => {
    const { values, isExact } = follow(names, groups);
    return groups.test && isExact ? [] : values;
  });
  return marksIn(read);
}

const loop =
  /^\s*for\s+(\w+)(?:\s*,\s*(\w+))?\s+in\s+([^]*?)(\.items\(\)|\s*\|\s*(?:dictsort|items))?\s*$/;

/** The names inside a loop, if it runs over collections whose size and keys are in sight. */
export function namesInLoop(code: string, names: Names): Names | undefined {
  const [, first = '', second, source = '', pairs] = loop.exec(code) ?? [];
  const collections = valuesOf(source, names);
  const isInSight = collections?.every((it) => isList(it) || isMap(it) || marksIn(it) === '');
  if (!collections || !isInSight || Boolean(second) !== Boolean(pairs)) return undefined;
  if (!second) return new Map([...names, [first, collections.filter(isList).flat()]]);
  return new Map([...names, [first, []], [second, collections.flatMap(childrenOf)]]);
}
