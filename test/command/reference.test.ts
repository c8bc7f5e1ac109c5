import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import type { TypeReference, TypeSummary } from '../../src/model/type-reference.js';
import { blueprint, Project } from '../support/project.js';
import { asEditorReads } from '../support/schema.js';

async function reference(project: Project, name: string): Promise<TypeReference> {
  return (await project.json<{ type: TypeReference }>('types', name)).type;
}

async function list(project: Project, ...part: string[]): Promise<TypeSummary[]> {
  return (await project.json<{ types: TypeSummary[] }>('types', ...part)).types;
}

describe('topoplan schema', () => {
  it('prints a schema that the starter project passes, and a misspelling does not', async () => {
    const project = new Project();
    const printed = await project.must('schema');
    const validate = new Ajv({ strict: false }).compile(JSON.parse(printed) as object);
    await project.must('init');
    expect(validate(asEditorReads(project.read('blueprint.yaml')))).toBe(true);
    project.edit('blueprint.yaml', 'node_templates:', 'node_template:');
    expect(validate(asEditorReads(project.read('blueprint.yaml')))).toBe(false);
    expect(await project.must('schema')).toBe(printed);
  });
});

describe('topoplan types, with no project', () => {
  it('lists the built-in types by family', async () => {
    const { code, stdout, stderr } = await new Project().run('types');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^base: \d+ node types\n/);
    expect(stdout).toMatch(/^aws: \d+ relationship types$/m);
    expect(stdout).toContain('\n  cloudify.nodes.Root\n');
    expect(stdout).toContain('\n  cloudify.nodes.FileSystem  (validates only)\n');
  });

  it('filters by a part of the name, in any case', async () => {
    expect(await list(new Project(), 'nodes.webserv')).toEqual([
      { name: 'cloudify.nodes.WebServer', kind: 'node', family: 'base', runnable: true },
    ]);
  });

  it.for([
    ['cloudify.nodes.Comptue', 'Did you mean "cloudify.nodes.Compute"?'],
    ['WebSever', 'Did you mean "WebServer"?'],
    ['aws_vpc', 'Add "provider:hashicorp/aws" to imports.'],
  ] as const)('says what to try in place of %s', async ([name, hint]) => {
    const { code, stdout, stderr } = await new Project().run('types', name);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toContain(hint);
  });

  it('describes a type with what it inherits', async () => {
    expect(await new Project().must('types', 'cloudify.nodes.WebServer')).toBe(
      `cloudify.nodes.WebServer (node type, base)
  Import        cloudify/types/types.yaml
  Derives from  cloudify.nodes.SoftwareComponent, cloudify.nodes.Root
  Plan          can run this type

Properties
  port                   any      default: 80
  use_external_resource  boolean  default: false
  resource_id            any      optional
`,
    );
  });

  it("shows a data type's fields with the defaults that the property gives them", async () => {
    const { properties, runnable } = await reference(new Project(), 'cloudify.nodes.Compute');
    expect(runnable).toBe(true);
    expect(properties.find(({ name }) => name === 'agent_config')?.fields).toContainEqual({
      name: 'install_method',
      type: 'string',
      required: false,
      default: 'remote',
    });
  });

  it('names the other spellings of a type, and no type that merely derives from it', async () => {
    const project = new Project();
    const [newer, older] = ['cloudify.nodes.gcp.Volume', 'cloudify.gcp.nodes.Volume'];
    expect(await reference(project, newer)).toMatchObject({
      import: 'plugin:cloudify-gcp-plugin',
      spellings: [older],
    });
    expect((await reference(project, older)).spellings).toEqual([newer]);
    expect((await reference(project, 'cloudify.nodes.Compute')).spellings).toEqual([]);
  });
});

const ownTypes = `
node_types:
  shop.App:
    derived_from: cloudify.nodes.Root
    properties:
      size: {type: integer, description: "How \\e[31mbig"}
      name: {default: {concat: [{get_secret: prefix}]}}
    interfaces:
      cloudify.interfaces.lifecycle: {create: create.sh, heal: heal.py}
  shop.Legacy:
    derived_from: shop.App
    interfaces:
      cloudify.interfaces.lifecycle: {start: start.ps1}
  shop.Password:
    derived_from: random_password
    properties:
      length: {type: integer, default: 24}
`;

const shop = (rest = '', providers = ['random', 'tls']): Project =>
  new Project({
    'blueprint.yaml': blueprint(providers, ownTypes + rest),
    'create.sh': '',
    'heal.py': '',
    'start.ps1': '',
  });

describe('topoplan types, in a project', () => {
  it("describes the blueprint's own types", async () => {
    const project = shop();
    expect(await project.must('types', 'shop.App')).toBe(
      String.raw`shop.App (node type, blueprint)
  Derives from  cloudify.nodes.Root
  Plan          can run this type

Properties
  size                   integer  required  # How \u001b[31mbig
  name                   any      default: {"concat":[{"get_secret":"prefix"}]}
  use_external_resource  boolean  default: false
  resource_id            any      optional

Operations
  cloudify.interfaces.lifecycle
    create  create.sh
    heal    heal.py  (not run)
`,
    );
    expect(await project.must('types', 'shop.Legacy')).toContain(
      'Not supported: lifecycle.start\n',
    );
  });

  it("lists and describes a provider's types, and writes nothing", async () => {
    const project = shop();
    expect(await list(project, 'tls_public')).toEqual([
      { name: 'data.tls_public_key', kind: 'data-source', family: 'hashicorp/tls', runnable: true },
    ]);
    const password = await project.must('types', 'random_password');
    expect(password).toMatch(/^ {2}length +number +required$/m);
    expect(password).toMatch(/^ {2}keepers +map\(string\) +optional$/m);
    expect(password).toMatch(/^ {2}special +bool +optional, computed$/m);
    expect(password).toMatch(/^ {2}result +string +computed, sensitive$/m);
    const request = await project.must('types', 'tls_cert_request');
    expect(request).toMatch(
      /^ {2}subject +(list of blocks|block) +optional\n {4}common_name +string/m,
    );
    expect(await project.must('types', 'data.tls_certificate')).toMatch(
      /^ {2}certificates +list\(object\) +computed\n {4}cert_pem +string +computed$/m,
    );
    expect((await reference(project, 'data.tls_public_key')).kind).toBe('data-source');
    expect(project.has('topoplan.lock.json') || project.has('.topoplan')).toBe(false);
  });

  it("adds a provider's attributes to a type that derives from its resource", async () => {
    const { properties } = await reference(shop(), 'shop.Password');
    expect(properties.filter(({ name }) => name === 'length')).toMatchObject([{ default: 24 }]);
    expect(properties.find(({ name }) => name === 'result')).toMatchObject({ sensitive: true });
  });

  it('shows a built-in type in the release that the blueprint imports', async () => {
    const imports = '  - plugin:cloudify-aws-plugin?version=2.5\n';
    const project = new Project({ 'blueprint.yaml': blueprint([], imports) });
    const { operations } = await reference(project, 'cloudify.nodes.aws.ec2.Vpc');
    expect(operations.find(({ name }) => name.endsWith('.create'))?.implementation).toMatch(
      /prepare$/,
    );
  });

  it('knows the types while a node is wrong', async () => {
    const project = shop('node_templates: {a: {type: shop.App, properties: {sise: 1}}}');
    const { stdout, stderr } = await project.run('types', 'shop.');
    expect(stderr).toBe('');
    expect(stdout).toBe(
      'blueprint: 3 node types\n  shop.App\n  shop.Legacy  (validates only)\n  shop.Password\n',
    );
  });

  it('warns of a blueprint that it cannot read, and goes on', async () => {
    const project = new Project({ 'blueprint.yaml': 'node_types: [' });
    const { code, stderr } = await project.run('types', 'cloudify.nodes.Root');
    expect(code).toBe(0);
    expect(stderr).toContain('blueprint.yaml has errors');
  });

  it('warns of a provider that is not installed, and shows the others', async () => {
    const { code, stdout, stderr } = await shop('', ['acme/absent', 'random']).run(
      'types',
      'random_',
    );
    expect(code).toBe(0);
    expect(stderr).toContain('The types of acme/absent are left out.');
    expect(stdout).toContain('  random_pet\n');
  });
});
