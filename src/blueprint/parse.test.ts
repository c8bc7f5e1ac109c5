import { describe, expect, it } from 'vitest';
import { failure } from '../model/diagnostic.js';
import { codesOf, parseText } from '../../test/support/test-blueprint.js';

describe('parseBlueprint', () => {
  it('reports every mistake at once, in order, with its place and a suggestion', async () => {
    const { blueprint, diagnostics } = await parseText(`dsl_definitions:
  shared: &shared
    aa: 1
inputs: {region: {}}
node_templates:
  web:
    type: thing
    properties:
      <<: *shared
      b: {get_input: regoin}
    relationships: [{type: needs, target: dbb}]
  db: {type: thnig, propertes: {}}`);
    expect(blueprint).toBeUndefined();
    expect(diagnostics.map(({ code, line, column, hint }) => [code, line, column, hint])).toEqual([
      ['unknown-property', 3, 5, 'Did you mean "a"?'],
      ['unknown-input', 10, 11, 'Did you mean "region"?'],
      ['unknown-node', 11, 43, 'Did you mean "db"?'],
      ['unknown-type', 12, 14, 'Did you mean "thing"?'],
      ['unknown-key', 12, 21, 'Did you mean "properties"?'],
    ]);
  });

  it('names an unsupported plugin once, and none of its types', async () => {
    const result = await parseText(`imports: [base, plugin:vsphere, "plugin:vsphere?version=2"]
node_types: {mine: {derived_from: vsphere.Server}}
node_templates:
  a: {type: vsphere.Disk, interfaces: {i: {create: vsphere.disk.create}}}
  b: {type: mine, properties: {size: 1}}`);
    expect(codesOf(result)).toEqual(['unsupported-plugin']);
  });

  it('reports a file that cannot be read at the import that names it', async () => {
    const read = (path: string) =>
      path === 'main.yaml'
        ? Promise.resolve('tosca_definitions_version: cloudify_dsl_1_3\nimports: [a.yaml]')
        : Promise.reject(failure('not-utf-8', 'It is not UTF-8.'));
    const files = { read, exists: () => Promise.resolve(false) };
    const { diagnostics } = await parseText('', {}, { files, display: (path) => `app/${path}` });
    expect(diagnostics).toMatchObject([{ code: 'not-utf-8', file: 'app/main.yaml', line: 2 }]);
  });

  it('finds imports beside their importer, and scripts beside their blueprint', async () => {
    const node = (name: string) =>
      `node_templates: {${name}: {type: cloudify.nodes.Root, interfaces: {i: {run: run.sh}}}}`;
    const { blueprint } = await parseText(
      'imports: [base, my lib/a.yaml, net--blueprint:network]',
      {
        'my lib/a.yaml': 'imports: [b.yaml]',
        'my lib/b.yaml': node('web'),
        '../network/blueprint.yaml': `imports: [base]\n${node('vpc')}`,
        'run.sh': '',
        '../network/run.sh': '',
      },
      { blueprints: new Map([['network', '../network/blueprint.yaml']]) },
    );
    const scriptOf = (name: string) =>
      blueprint?.nodes.get(name)?.operations.get('i.run')?.implementation;
    expect(scriptOf('web')).toEqual({ kind: 'script', path: 'run.sh' });
    expect(scriptOf('net--vpc')).toEqual({ kind: 'script', path: '../network/run.sh' });
  });

  it.each([
    ['{inputs: {b: 3}}', { inputs: { a: 1, b: 3 }, maxRetries: 4 }],
    ['{implementation: cloud.make, max_retries: 0}', { inputs: { a: 1, b: 2 }, maxRetries: 0 }],
    ['{implementation: cloud.other, inputs: {c: 1}}', { inputs: { c: 1 }, maxRetries: undefined }],
    ['{}', undefined],
  ])("merges the operation %s over its type's", async (written, expected) => {
    const { blueprint } = await parseText(`imports: [base, plugin:cloud]
node_types:
  t: {interfaces: {i: {op: {implementation: cloud.make, max_retries: 4, inputs: {a: {default: 1}, b: {default: 2}}}}}}
node_templates: {n: {type: t, interfaces: {i: {op: ${written}}}}}`);
    const found = blueprint?.nodes.get('n')?.operations.get('i.op');
    expect(blueprint).toBeDefined();
    expect(found && { inputs: found.inputs, maxRetries: found.maxRetries }).toEqual(expected);
  });

  it.each([
    ['', ['unordered-reference']],
    [', relationships: [{type: needs, target: db}]', []],
    [', relationships: [{type: needs, target: app}]', []],
  ])('warns of a reference that nothing orders: %j', async (relationships, codes) => {
    const result = await parseText(`node_templates:
  db: {type: thing}
  app: {type: thing, relationships: [{type: inside, target: db}]}
  web: {type: thing, properties: {a: {get_attribute: [db, ip]}}${relationships}}`);
    expect(result.blueprint).toBeDefined();
    expect(codesOf(result)).toEqual(codes);
  });
});

describe('provider imports', () => {
  const imports = `imports:
  - provider:HashiCorp/random?version=~>3.6
  - provider:hashicorp/google-beta: {project: p}
  - provider:example.com/acme/http
`;

  it('gives each source its version and settings', async () => {
    expect((await parseText(imports)).blueprint?.providers).toMatchObject([
      { source: 'hashicorp/random', version: '~>3.6', settings: {} },
      { source: 'hashicorp/google-beta', settings: { project: 'p' } },
      { source: 'example.com/acme/http' },
    ]);
  });

  it.each([
    ['random_id', 'hashicorp/random', 'managed', 'random_id'],
    ['data.google_project', 'hashicorp/google-beta', 'data', 'google_project'],
    ['data.http', 'example.com/acme/http', 'data', 'http'],
    ['derived', 'hashicorp/random', 'managed', 'random_pet'],
  ])('lets %s take any property, and adds none', async (written, source, mode, type) => {
    const { blueprint } = await parseText(`${imports}  - base
node_types: {derived: {derived_from: random_pet}}
node_templates: {n: {type: ${written}, properties: {any: 1}}}`);
    const { providerType, properties, hierarchy } = blueprint?.nodes.get('n') ?? {};
    expect(providerType).toEqual({ source, mode, type });
    expect(properties).toEqual({ any: 1 });
    expect(hierarchy?.[0]).toBe('cloudify.nodes.Root');
  });

  it.each([
    ['imports: [provider:aws]', 'invalid-import', 'NAMESPACE/TYPE'],
    ['imports: ["provider:a/aws?verison=1"]', 'invalid-import', '?version='],
    ['imports: [provider:a/aws, provider:b/aws]', 'ambiguous-type', 'only one'],
    ['imports: [provider:a/aws: {x: 1}, provider:a/aws: {x: 2}]', 'import-conflict', 'defaults'],
    ['', 'unknown-type', 'provider:hashicorp/aws'],
  ])('refuses %j', async (body, code, hint) => {
    const { diagnostics } = await parseText(`${body}\nnode_templates: {n: {type: aws_vpc}}`);
    expect(diagnostics).toMatchObject([{ code, hint: expect.stringContaining(hint) as string }]);
  });
});
