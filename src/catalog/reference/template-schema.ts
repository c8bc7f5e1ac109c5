import { mapOf } from '../../model/value.js';
import { typesOfKind, type DeclaredType } from './declared-type.js';
import { ref, when, type Definitions, type JsonSchema } from './json-schema.js';
import { variantsByName, type Variants } from './variants.js';

type SchemaOf = (variants: Variants) => JsonSchema;

/**
 * Defines `name` as a template in which the node and each relationship fit the schema of their
 * type. Any other type passes.
 */
export function templateDefinitions(
  name: string,
  types: readonly DeclaredType[],
  schemaOf: SchemaOf,
): Definitions {
  const [node, relationship] = [`${name}.node`, `${name}.relationship`];
  return {
    [name]: { allOf: [ref(node)], properties: { relationships: { items: ref(relationship) } } },
    ...chained(node, casesOf(typesOfKind('node', types), schemaOf)),
    ...chained(relationship, casesOf(typesOfKind('relationship', types), schemaOf)),
  };
}

/** Types with the same schema, such as the spellings of one type, share a case. */
function casesOf(types: readonly DeclaredType[], schemaOf: SchemaOf): JsonSchema[] {
  const groups = new Map<string, { readonly names: string[]; readonly schema: JsonSchema }>();
  for (const [name, variants] of variantsByName(types)) {
    const schema = schemaOf(variants);
    const key = JSON.stringify(schema);
    const group = groups.get(key) ?? { names: [], schema };
    group.names.push(name);
    groups.set(key, group);
  }
  return [...groups.values()].map(({ names, schema }) =>
    when({ required: ['type'], properties: { type: { enum: names } } }, schema),
  );
}

/** Validators turn an `allOf` into nested code, so a long one is split over several definitions. */
const longestChain = 40;

function chained(name: string, cases: readonly JsonSchema[]): Definitions {
  const chains = Array.from({ length: Math.ceil(cases.length / longestChain) }, (_, index) => {
    const allOf = cases.slice(index * longestChain, (index + 1) * longestChain);
    return [`${name}.${index + 1}`, { allOf }] as const;
  });
  return { [name]: { allOf: chains.map(([chain]) => ref(chain)) }, ...mapOf(chains) };
}
