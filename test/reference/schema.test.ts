import { beforeAll, describe, expect, it } from 'vitest';
import { readBuiltInTypes } from '../../src/api/declared-types.js';
import { schema } from '../../src/api/schema.js';
import { signatures } from '../../src/blueprint/functions/signatures.js';
import { memoryFiles } from '../support/memory-files.js';
import { parseBlueprint } from '../../src/blueprint/parse.js';
import { builtInLibrary } from '../../src/catalog/library.js';
import { asWritten } from '../../src/catalog/reference/declared-type.js';
import { isMap, mapOf, type Value } from '../../src/model/value.js';
import { asEditorReads, asParserReads, compileSchema } from '../support/schema.js';
import type { SchemaCheck } from '../support/schema.js';

const version = 'tosca_definitions_version: cloudify_dsl_1_5\n';
const base = 'cloudify/types/types.yaml';
const file = (body: string, ...imports: string[]): string =>
  `${version}imports: [${[base, ...imports].join(', ')}]\n${body}`;
const node = (fields: string, ...imports: string[]): string =>
  file(
    `inputs: {x: {}}\nnode_templates:\n  b: {type: cloudify.nodes.Root}\n  a: {${fields}}`,
    ...imports,
  );
const root = (fields: string): string => node(`type: cloudify.nodes.Root, ${fields}`);
const typed = (type: string, properties: string, ...imports: string[]): string =>
  node(`type: cloudify.nodes.${type}, properties: {${properties}}`, ...imports);
const operation = (fields: string): string => root(`interfaces: {i: {o: {${fields}}}}`);
const output = (value: string): string => file(`outputs: {o: {value: ${value}}}`);

const tier = 'node_types: {cloudify.nodes.Tier: {properties: {size: {}}}}';
const others = {
  'run.sh': '',
  'tier.yaml': tier,
  'whole.yaml': 'node_templates: {a: {type: cloudify.nodes.Root}, b: {type: cloudify.nodes.Root}}',
};
const link = 'type: cloudify.relationships.depends_on, target: b';

const accepted = {
  'a function for an integer': typed('PasswordSecret', 'length: {get_input: x}'),
  'a function with a type': typed('PasswordSecret', 'length: {get_input: x, type: integer}'),
  'a function for a data type': typed('Compute', 'agent_config: {get_input: x}'),
  'a list for a string': typed('PasswordSecret', 'secret_name: [a]'),
  'null for a string': typed('PasswordSecret', 'secret_name: null'),
  'null for sections': root('properties: null, interfaces: {i: null}, relationships: null'),
  'YAML 1.1 booleans': typed('PasswordSecret', 'use_secret_if_exists: Yes'),
  'YAML 1.1 integers': typed('PasswordSecret', 'length: 1_0, digits: 0b11, symbols: 1:30'),
  'a string that YAML 1.2 reads as a number': file('description: 1e3'),
  'an existing resource without required properties': typed(
    'CloudifyManager',
    'use_external_resource: on',
  ),
  'a built-in type that an import redefines': typed('Tier', 'size: 1', 'tier.yaml'),
  'a built-in type that the file redefines': `${version}imports: ["provider:a/b"]\n${tier}\nnode_templates: {a: {type: cloudify.nodes.Tier, properties: {size: 1}}}`,
  'a type under a namespace': node(
    'type: cloudify.nodes.Tier, properties: {size: 1}',
    'ns--tier.yaml',
  ),
  'a template that only adds relationships': file(
    `node_templates: {a: {relationships: [{${link}}]}}`,
    'whole.yaml',
  ),
  'a map that only looks like a function': output('{get_input: 1, other: 2}'),
  'the three additions': node(
    'type: aws_vpc, properties: {any: 1}, provider: {region: b}, lifecycle: {protect: yes, ignore_changes: all, renamed_from: [c]}',
    '{"provider:hashicorp/aws": {region: {get_input: x}}}',
  ),
  'unbounded scaling': root(
    'capabilities: {scalable: {properties: {default_instances: {get_input: x}, max_instances: UNBOUNDED}}}',
  ),
  'a constraint with a message': file(
    'inputs: {x: {constraints: [{min_length: 1, error_message: short}]}}',
  ),
};

const refused = {
  'a misspelt section': file('node_template: {}'),
  'an unknown version': 'tosca_definitions_version: cloudify_dsl_1_9',
  'a node without a type': node('properties: {}'),
  'a misspelt key of a node': root('relationship: []'),
  'a misspelt property': typed('WebServer', 'prot: 80'),
  'a misspelt property of a plugin': typed(
    'aws.ec2.Vpc',
    'use_external_resource: true, tags: []',
    'plugin:cloudify-aws-plugin',
  ),
  'a misspelt field of a data type': typed('Compute', 'agent_config: {usr: me}'),
  'a misspelt property of a relationship': root(
    `relationships: [{${link}, properties: {conection_type: a}}]`,
  ),
  'a missing property': typed('CloudifyManager', 'cloudify: {}'),
  'missing properties': node('type: cloudify.nodes.CloudifyManager'),
  'a quoted integer': typed('PasswordSecret', 'length: "8"'),
  'null for an integer': typed('PasswordSecret', 'length: null'),
  'a word for a boolean': typed('PasswordSecret', 'use_secret_if_exists: maybe'),
  'a misspelt function for an integer': typed('PasswordSecret', 'length: {get_inptu: x}'),
  'a string for a data type': typed('Compute', 'agent_config: none'),
  'a relationship without a target': root(
    'relationships: [{type: cloudify.relationships.depends_on}]',
  ),
  'relationships as a map': root(`relationships: {${link}}`),
  'an unknown executor': operation('implementation: run.sh, executor: manager'),
  'a misspelt key of an operation': operation('implementation: run.sh, input: {}'),
  'a bad function in an operation': operation('implementation: run.sh, inputs: {v: {concat: a}}'),
  'get_attribute without a path': output('{get_attribute: a}'),
  'a bad function inside another': output('{concat: [a, {get_property: [a]}]}'),
  'an output without a value': file('outputs: {o: {description: a}}'),
  'an input that is a bare value': file('inputs: {x: 1}'),
  'an unknown constraint': file('inputs: {x: {constraints: [{minimum: 1}]}}'),
  'a misspelt lifecycle setting': root('lifecycle: {protected: true}'),
  'a bare path to ignore': root('lifecycle: {ignore_changes: tags}'),
  'a negative count': root('instances: {deploy: -1}'),
  'an import with two keys': file('', '{"provider:a/b": null, region: c}'),
};

async function parse(main: string): ReturnType<typeof parseBlueprint> {
  const files = memoryFiles({ ...others, main });
  return parseBlueprint('main', { files, library: builtInLibrary });
}

describe('the JSON Schema', () => {
  let check: SchemaCheck;
  beforeAll(async () => {
    check = await compileSchema();
  });

  it.for(Object.entries(accepted))('accepts %s, as the parser does', async ([, text]) => {
    expect((await parse(text)).diagnostics.filter((it) => it.severity === 'error')).toEqual([]);
    expect(check(asParserReads(text))).toEqual([]);
    expect(check(asEditorReads(text))).toEqual([]);
  });

  it.for(Object.entries(refused))('refuses %s, as the parser does', async ([, text]) => {
    const { blueprint, diagnostics } = await parse(text);
    expect(blueprint).toBeUndefined();
    expect(diagnostics.map(({ code }) => code)).not.toContain('invalid-yaml');
    expect(check(asEditorReads(text))).not.toEqual([]);
  });

  it('takes the properties of every built-in type, whichever two imports are combined', async () => {
    const { imports } = await readBuiltInTypes();
    const seen = new Set<string>();
    const errors: string[] = [];
    for (const pair of imports.flatMap((first) => imports.map((second) => [first, second]))) {
      const lines = [...new Set([...pair, base])];
      const { blueprint } = await parse(`${version}imports: ${JSON.stringify(lines)}`);
      for (const type of blueprint?.types.nodes.names() ?? []) {
        const declared = [...(blueprint?.types.nodes.get(type)?.properties ?? [])];
        const given = declared.map(
          ([name, { default: fallback = { get_input: 'x' } }]) =>
            [name, asWritten(fallback)] as const,
        );
        const needed = declared.filter(([, it]) => it.isRequired && it.default === undefined);
        const isNeeded = (name: string): boolean => needed.some(([other]) => other === name);
        for (const properties of [given, given.filter(([name]) => isNeeded(name))]) {
          const text = JSON.stringify({ type, properties: mapOf(properties) });
          if (seen.has(text)) continue;
          seen.add(text);
          const document = { imports: lines, node_templates: { a: JSON.parse(text) as unknown } };
          errors.push(...check(document).map((error) => `${lines.join()} ${type}: ${error}`));
        }
      }
    }
    expect(seen.size).toBeGreaterThan(800);
    expect(errors).toEqual([]);
  });

  it('describes every key of the language, and every function', async () => {
    const { definitions, ...sections } = await schema();
    const undescribed = (part: Value | undefined, path: string): string[] => {
      if (!isMap(part)) return [];
      const keys = isMap(part.properties) ? Object.entries(part.properties) : [];
      return [
        ...keys.flatMap(([key, inner]) =>
          isMap(inner) && inner.description
            ? undescribed(inner, `${path}.${key}`)
            : `${path}.${key}`,
        ),
        ...[part.items, part.additionalProperties].flatMap((each) => undescribed(each, path)),
      ];
    };
    expect(undescribed(sections, '')).toEqual([]);
    expect(definitions).toHaveProperty(
      'functionNames.properties',
      Object.fromEntries(
        [...signatures.keys()].map((name) => [name, { description: expect.any(String) }]),
      ),
    );
  });
});
