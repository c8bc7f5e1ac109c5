import type { Expression } from '../../model/expression.js';
import { ExactNumber, isMap, Literal } from '../../model/value.js';

/** The kinds of value that YAML tells apart. `1.0` is a float. */
export type Kind = 'null' | 'string' | 'integer' | 'float' | 'boolean' | 'list' | 'map';

/** `undefined` for a function, a secret or an unknown. */
export function kindOf(value: Expression): Kind | undefined {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'float';
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Literal) return value.kind;
  if (value instanceof ExactNumber) return /^-?\d+$/.test(value.text) ? 'integer' : 'float';
  return isMap(value) ? 'map' : undefined;
}

export function nameKind(kind: Kind | undefined): string {
  if (kind === undefined) return 'a function';
  if (kind === 'null') return 'null';
  return kind === 'integer' ? 'an integer' : `a ${kind}`;
}
