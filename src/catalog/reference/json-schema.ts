import type { ValueMap } from '../../model/value.js';

/** A schema, or a part of one, in JSON Schema draft-07. */
export type JsonSchema = ValueMap;

export type Definitions = { readonly [name: string]: JsonSchema };

/** Draft-07 ignores whatever stands beside a `$ref`, so add to one through `allOf`. */
export function ref(name: string): JsonSchema {
  return { $ref: `#/definitions/${name}` };
}

/** An editor completes the strings that these definitions list, and takes any other value too. */
export function suggested(...names: readonly string[]): JsonSchema {
  return { anyOf: [...names.map(ref), {}] };
}

export function when(condition: JsonSchema, met: JsonSchema, unmet?: JsonSchema): JsonSchema {
  // oxlint-disable-next-line unicorn/no-thenable -- `then` is JSON Schema's keyword.
  return { if: condition, then: met, ...(unmet && { else: unmet }) };
}

/** Applies to the value of each key of a map. */
export function eachMember(schema: JsonSchema): JsonSchema {
  return { additionalProperties: schema };
}

/** The kinds of value that YAML tells apart. */
export type Kind = 'null' | 'string' | 'integer' | 'float' | 'boolean' | 'list' | 'map';

/**
 * Blueprints are YAML 1.1 and editors read YAML 1.2, so a scalar may reach the schema as another
 * kind: `yes`, `1_000` and `22:22` as strings, and the strings `089` and `1e3` as numbers.
 */
const readings: Record<Kind, { readonly types: readonly string[]; readonly text?: string }> = {
  null: { types: ['null'] },
  string: { types: ['string', 'number'] },
  integer: { types: ['integer'], text: String.raw`[-+]?(?:0[bx]\w+|\d+[_:][\d_:]*)` },
  float: { types: ['number'], text: String.raw`[-+]?[\d.]+[_:][\d_:.]*(?:[eE][-+]\d+)?` },
  boolean: { types: ['boolean'], text: '[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF' },
  list: { types: ['array'] },
  map: { types: ['object'] },
};

/** A value of one of these kinds, or else one of the given words. */
export function ofKind(kinds: readonly Kind[], words: readonly string[] = []): JsonSchema {
  const texts = [...words, ...kinds.flatMap((kind) => readings[kind].text ?? [])];
  const types = new Set(kinds.flatMap((kind) => readings[kind].types));
  if (types.has('number')) types.delete('integer');
  if (types.has('string') || texts.length === 0) return { type: [...types] };
  return { type: [...types, 'string'], pattern: `^(?:${texts.join('|')})$` };
}
