import type { InterfaceDeclarations } from '../../model/library.js';
import { mapMembers } from '../../model/value.js';
import { baseTypes } from '../base/types.js';
import { dependsOn, root } from '../declare/names.js';
import { constraintSchema } from './declaration-notes.js';
import { typesOfKind, type DeclaredType, type Structure } from './declared-type.js';
import { formSchema, type Form } from './form-schema.js';
import { functionDefinitions } from './function-schema.js';
import { eachMember, ref, when } from './json-schema.js';
import type { Definitions, JsonSchema } from './json-schema.js';
import { dataTypeHints, templateHints } from './property-hints.js';
import { templateRules, valueRules, type Primitives } from './property-rules.js';
import { sectionNotes } from './section-notes.js';
import { templateDefinitions } from './template-schema.js';

/** The parser's own tables, from which the schema is made so that the two cannot drift apart. */
export interface Language {
  readonly versions: readonly string[];
  readonly sections: { readonly [key: string]: Form };
  readonly primitives: Primitives;
}

/** What the built-in imports declare. A name occurs once for each import that declares it. */
export interface BuiltInTypes {
  readonly imports: readonly string[];
  readonly types: readonly DeclaredType[];
  readonly dataTypes: readonly Structure[];
}

/** The JSON Schema of one file of a blueprint, the main one or an imported one. */
export function blueprintSchema(language: Language, builtIn: BuiltInTypes): JsonSchema {
  const file = formSchema(
    { kinds: ['map'], fields: language.sections },
    { text: 'A Cloudify blueprint, as topoplan reads it.', fields: sectionNotes },
  );
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'topoplan blueprint',
    ...file,
    allOf: [eachTemplate(ref('hints')), when(keepsBuiltInTypes, eachTemplate(ref('rules')))],
    definitions: {
      ...nameDefinitions(language, builtIn),
      constraint: constraintSchema,
      ...functionDefinitions,
      ...typeDefinitions(language.primitives, builtIn),
    },
  };
}

const usualImports = [
  '(?:plugin|provider):.*',
  String.raw`cloudify/types/types(?:_1_\d)?\.yaml`,
  String.raw`https?://(?:www\.)?(?:getcloudify\.org|cloudify\.co)/spec/(?:cloudify/[^/]+/types|[^/]+/[^/]+/plugin)\.yaml`,
];

const builtInImport = { pattern: `^(?:${usualImports.join('|')})$` };

const declaresNo = (names: string): JsonSchema => ({ propertyNames: { not: ref(names) } });

/**
 * Any file of a blueprint may redefine a built-in type, and a schema sees one file. So a type's
 * properties are enforced only in a file that imports nothing but built-in declarations, and
 * redefines none of them. Elsewhere they are only completed.
 */
const keepsBuiltInTypes: JsonSchema = {
  required: ['imports'],
  properties: {
    imports: { type: 'array', items: { ...builtInImport, propertyNames: builtInImport } },
    node_types: declaresNo('nodeTypeName'),
    relationships: declaresNo('relationshipTypeName'),
    data_types: declaresNo('dataTypeName'),
  },
};

function eachTemplate(schema: JsonSchema): JsonSchema {
  return { properties: { node_templates: eachMember(schema) } };
}

function typeDefinitions(primitives: Primitives, { types, dataTypes }: BuiltInTypes): Definitions {
  return {
    ...templateDefinitions('hints', types, templateHints),
    ...dataTypeHints(dataTypes),
    ...templateDefinitions('rules', types, (variants) => templateRules(variants, primitives)),
    ...valueRules(primitives, dataTypes),
  };
}

function nameDefinitions(language: Language, builtIn: BuiltInTypes): Definitions {
  const namesOf = (types: readonly Structure[]): JsonSchema => ({
    enum: [...new Set(types.map(({ name }) => name))].sort(),
  });
  return {
    version: { enum: [...language.versions.toReversed(), null] },
    importName: { enum: builtIn.imports },
    primitiveTypeName: { enum: [...language.primitives.keys()] },
    dataTypeName: namesOf(builtIn.dataTypes),
    nodeTypeName: namesOf(typesOfKind('node', builtIn.types)),
    relationshipTypeName: namesOf(typesOfKind('relationship', builtIn.types)),
    nodeOperationNames: operationNames(baseTypes.nodeTypes?.[root]?.interfaces),
    relationshipOperationNames: operationNames(
      baseTypes.relationships?.[dependsOn]?.sourceInterfaces,
    ),
  };
}

function operationNames(interfaces: InterfaceDeclarations = {}): JsonSchema {
  const keys = (operations: InterfaceDeclarations[string]): JsonSchema => ({
    properties: mapMembers(operations, () => ({})),
  });
  return { properties: mapMembers(interfaces, keys) };
}
