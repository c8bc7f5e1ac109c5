import { mapMembers, mapOf } from '../../model/value.js';
import { mustBeGiven, typeNameOf, type Structure } from './declared-type.js';
import { orFunction } from './function-schema.js';
import { ref, when, type Definitions, type JsonSchema, type Kind } from './json-schema.js';
import { propertyVariants, variantsByName } from './variants.js';
import type { PropertyVariants, Variants } from './variants.js';

/** The kinds of value that each primitive type takes. One without kinds takes any value. */
export type Primitives = ReadonlyMap<string, { readonly kinds?: readonly Kind[] }>;

const external = 'use_external_resource';

/** What the properties in a template of one type must satisfy. */
export function templateRules(variants: Variants, primitives: Primitives): JsonSchema {
  const required = requiredNames(variants);
  const complete = { required: ['properties'], properties: { properties: { required } } };
  return {
    properties: { properties: fieldRules(variants, primitives) },
    ...(required.length > 0 && when(ref('ownsResource'), complete)),
  };
}

/** What `templateRules` refers to: a definition for each primitive type and data type. */
export function valueRules(primitives: Primitives, dataTypes: readonly Structure[]): Definitions {
  const strict = [...primitives].flatMap(([name, { kinds }]) =>
    kinds ? [[name, orFunction(kinds)] as const] : [],
  );
  const structured = [...variantsByName(dataTypes)].map(([name, variants]) => {
    const fields = when(ref('function'), {}, fieldRules(variants, primitives));
    return [name, { type: 'object', ...fields }] as const;
  });
  return {
    ownsResource: { properties: { properties: { properties: { [external]: { const: false } } } } },
    ...mapOf<JsonSchema>([...strict, ...structured]),
  };
}

function fieldRules(variants: Variants, primitives: Primitives): JsonSchema {
  return {
    properties: mapMembers(propertyVariants(variants), (it) => ruleFor(it, primitives)),
    additionalProperties: false,
  };
}

function ruleFor(declared: PropertyVariants, primitives: Primitives): JsonSchema {
  const takesAnything = declared.some(
    ({ type = '' }) => typeof type === 'string' && !primitives.get(type)?.kinds,
  );
  if (takesAnything) return {};
  const names = new Set(declared.map(typeNameOf));
  return names.size === 1 ? ref(typeNameOf(declared[0])) : { anyOf: [...names].map(ref) };
}

/** The properties that every variant wants, unless the resource exists already. */
function requiredNames(variants: Variants): string[] {
  if (variants.some(({ properties }) => properties.get(external)?.default)) return [];
  return Object.entries(propertyVariants(variants))
    .filter(([, declared]) => declared.length === variants.length && declared.every(mustBeGiven))
    .map(([name]) => name);
}
