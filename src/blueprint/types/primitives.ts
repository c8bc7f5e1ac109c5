import type { Expression } from '../../model/expression.js';
import { kindOf, type Kind } from '../syntax/kind.js';
import type { DslVersion } from '../syntax/version.js';
import { compilePattern } from './python-pattern.js';

interface Primitive {
  /** Absent for a type that takes any value, as Cloudify's `string` does. */
  readonly kinds?: readonly Kind[];
  readonly since?: DslVersion;
}

export const primitives: ReadonlyMap<string, Primitive> = new Map(
  Object.entries<Primitive>({
    string: {},
    textarea: {},
    integer: { kinds: ['integer'] },
    float: { kinds: ['integer', 'float'] },
    boolean: { kinds: ['boolean'] },
    list: { kinds: ['list'] },
    dict: { kinds: ['map'] },
    regex: { kinds: ['string'] },
    blueprint_id: { since: 4 },
    deployment_id: { since: 4 },
    capability_value: { since: 4 },
    scaling_group: { since: 4 },
    node_id: { since: 4 },
    node_type: { since: 4 },
    node_instance: { since: 4 },
    secret_key: { since: 4 },
    operation_name: { since: 5 },
  }),
);

/** Nothing is converted. A function fits every type, as its result is not known. */
export function fitsPrimitive(value: Expression, type: string): boolean {
  const kind = kindOf(value);
  if (kind === undefined) return true;
  if (type === 'regex') return typeof value === 'string' && compilePattern(value) !== undefined;
  return primitives.get(type)?.kinds?.includes(kind) ?? true;
}
