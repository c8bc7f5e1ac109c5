import { mapMembers, mapOf } from '../../model/value.js';
import { asWritten, mustBeGiven, typeNameOf, type Structure } from './declared-type.js';
import { ref, type Definitions, type JsonSchema } from './json-schema.js';
import { propertyVariants, variantsByName } from './variants.js';
import type { PropertyVariants, Variants } from './variants.js';

/** What an editor completes and shows in a template of one type. Every template passes it. */
export function templateHints(variants: Variants): JsonSchema {
  return { properties: { properties: fieldHints(variants) } };
}

export function dataTypeHints(dataTypes: readonly Structure[]): Definitions {
  return mapOf(
    [...variantsByName(dataTypes)].map(([name, variants]) => [
      hintsName(name),
      fieldHints(variants),
    ]),
  );
}

function hintsName(dataType: string): string {
  return `${dataType}.hints`;
}

function fieldHints(variants: Variants): JsonSchema {
  return { properties: mapMembers(propertyVariants(variants), hintsOn) };
}

function hintsOn([property]: PropertyVariants): JsonSchema {
  const { type, default: fallback } = property;
  return {
    description: `Type: ${typeNameOf(property)}.${mustBeGiven(property) ? ' Required.' : ''}`,
    ...(fallback !== undefined && { default: asWritten(fallback) }),
    ...(type === 'boolean' && { examples: [true, false] }),
    ...(typeof type === 'object' && { allOf: [ref(hintsName(type.name))] }),
  };
}
