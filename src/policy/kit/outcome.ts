import type { Remark } from '../analyzer.js';
import { isLevel, isRecord, strayKeys } from './definition.js';
import { isPropertyPath, readProperty } from './property-path.js';

/** What a remark has unless its objection says otherwise. */
type Defaults = Pick<Remark, 'rule' | 'level' | 'address'>;

export const objectionKeys = ['reason', 'property', 'level'];
export const deploymentObjectionKeys = [...objectionKeys, 'address'];

/** Reads what a check returned. Throws at anything whose meaning would have to be guessed. */
export function remarksOf(outcome: unknown, defaults: Defaults, keys: readonly string[]): Remark[] {
  const items: readonly unknown[] = Array.isArray(outcome) ? outcome : [outcome];
  return items.filter((item) => item !== undefined).map((item) => remarkOf(item, defaults, keys));
}

function remarkOf(item: unknown, defaults: Defaults, keys: readonly string[]): Remark {
  const objection = typeof item === 'string' ? { reason: item } : item;
  if (!isRecord(objection) || objection instanceof Promise) {
    throw new Error(
      `It returned ${describe(item)}. Return nothing, a reason, {reason}, or a list of these.`,
    );
  }
  const [stray] = strayKeys('What it returned', objection, keys);
  if (stray !== undefined) throw new Error(stray);
  const { reason, property = [], level = defaults.level, address = defaults.address } = objection;
  if (typeof reason !== 'string' || reason.trim() === '') {
    throw new Error('It objected without a reason in words.');
  }
  if (!isPropertyPath(property)) throw new Error('It returned a "property" that is no path.');
  if (!isLevel(level)) throw new Error('It returned a "level" other than advisory or mandatory.');
  if (typeof address !== 'string') throw new Error('It returned an "address" that is not text.');
  return { rule: defaults.rule, level, address, property: readProperty(property), reason };
}

function describe(item: unknown): string {
  if (item === null || typeof item === 'boolean') return String(item);
  if (item instanceof Promise) return 'a promise within a list';
  return Array.isArray(item) ? 'a list within a list' : `a ${typeof item}`;
}
