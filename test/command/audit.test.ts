import { expect, it } from 'vitest';
import type { AuditResult } from '../../src/api/audit.js';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';

const node = (body: string, imports = ''): string =>
  blueprint([], `${imports}node_templates:\n  a: { ${body} }\n`);
const running = (implementation: string, operation = 'lifecycle: { create'): string =>
  `type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.${operation}: ${implementation} } }`;
const aws = '  - plugin:cloudify-aws-plugin?version=1.5\n';
const vpc = 'type: cloudify.aws.nodes.VPC, properties: { cidr_block: 10.0.0.0/16 }';

const tree = {
  'ready/blueprint.yaml': blueprint([], `  - part.yaml\ninputs: { needed: {} }\n`),
  'ready/part.yaml':
    'tosca_definitions_version: cloudify_dsl_1_3\nnode_templates:\n  a: { type: cloudify.nodes.Root }\n',
  'ready/inputs.yaml': 'needed: 1\n',
  'ready/shell.yml': node(running('run.sh')),
  'ready/run.sh': 'true',
  'lacking/python.yaml': node(running('run.py')),
  'lacking/run.py': 'from cloudify import ctx, manager',
  'lacking/bootstrap.yaml': node(running('bootstrap.sh')),
  'lacking/bootstrap.sh': 'ctx bootstrap-context',
  'lacking/day-two.yaml': node(running('run.py', 'maintenance: { backup')),
  'lacking/aws.yaml': node(vpc, aws),
  'lacking/aws-too.yaml': `${node(vpc, aws)}outputs: { a: { value: { get_group_capability: [other, name] } } }\n`,
  'lacking/vsphere.yaml': node(
    'type: cloudify.nodes.vsphere.Server',
    '  - plugin:cloudify-vsphere-plugin\n',
  ),
  'wrong/type.yaml': node('type: cloudify.nodes.Rot'),
  'wrong/syntax.yaml': node('type: ['),
  'node_modules/x/blueprint.yaml': node('type: cloudify.nodes.Root'),
};

it('does not hold against a blueprint the day-two tasks that a built-in type brings', async () => {
  const repo = node(
    'type: cloudify.nodes.helm.Repo, properties: { resource_config: { name: a, repo_url: "https://charts.invalid" } }',
    '  - plugin:cloudify-helm-plugin\n',
  );
  const ours = new Project({ 'blueprint.yaml': repo });
  expect((await ours.json<AuditResult>('audit', '.')).blueprints).toMatchObject([
    { status: 'ready' },
  ]);
});

it('sorts the blueprints of a tree, and ranks what blocks them', async () => {
  const { blueprints, causes } = await new Project(tree).json<AuditResult>('audit', '.');
  expect(
    blueprints.map(({ file, status, reasons }) =>
      [file, status, ...(status === 'invalid' ? [] : reasons)].join(' | '),
    ),
  ).toEqual([
    'lacking/aws-too.yaml | unsupported | The function get_group_capability is not supported. | Node type cloudify.aws.nodes.VPC is not supported.',
    'lacking/aws.yaml | unsupported | Node type cloudify.aws.nodes.VPC is not supported.',
    'lacking/bootstrap.yaml | unsupported | ctx.bootstrap_context is not supported.',
    "lacking/day-two.yaml | unsupported | A script that calls a manager's REST API is not supported.",
    "lacking/python.yaml | unsupported | A script that calls a manager's REST API is not supported.",
    'lacking/vsphere.yaml | unsupported | The plugin "cloudify-vsphere-plugin" is not supported.',
    'ready/blueprint.yaml | ready',
    'ready/shell.yml | ready',
    'wrong/syntax.yaml | invalid',
    'wrong/type.yaml | invalid',
  ]);
  expect(causes.slice(0, 2)).toEqual([
    {
      reason: "A script that calls a manager's REST API is not supported.",
      blueprints: 2,
      alone: 2,
    },
    { reason: 'Node type cloudify.aws.nodes.VPC is not supported.', blueprints: 2, alone: 1 },
  ]);
  expect(blueprints.at(-1)?.diagnostics).toMatchObject([
    { code: 'unknown-type', file: 'wrong/type.yaml', line: 5 },
  ]);
});

it('gives the reasons for which plan refuses', async () => {
  const ours = new Project(tree);
  const { blueprints } = await ours.json<AuditResult>('audit', 'lacking');
  for (const { file, reasons } of blueprints.filter((it) => it.file !== 'day-two.yaml')) {
    const { code, stderr } = await ours.run('plan', `lacking/${file}`);
    expect([code, reasons.filter((reason) => !stderr.includes(reason))]).toEqual([1, []]);
  }
  expect(await ours.must('audit', 'lacking')).toContain(
    '6 blueprints: 0 ready, 6 unsupported, 0 invalid.',
  );
});

describeWith(['random'], "an audit of a provider's nodes", () => {
  it('checks each field, and names a provider that is not installed', async () => {
    const using = (provider: string, properties: string): string =>
      blueprint(
        [provider],
        `inputs: { n: {} }\nnode_templates:\n  a: { type: ${provider}_id, properties: { ${properties} } }\n`,
      );
    const ours = new Project({
      'absent.yaml': using('absent', ''),
      'right.yaml': using('random', 'byte_length: { get_input: n }, prefix: { get_secret: unset }'),
      'wrong.yaml': using('random', 'byte_length: 1, size: 1'),
    });
    const { blueprints } = await ours.json<AuditResult>('audit');
    expect(blueprints.map(({ status }) => status)).toEqual(['unsupported', 'ready', 'invalid']);
    expect(ours.has('topoplan.lock.json')).toBe(false);
  });
});

it.each([
  ['install: own.flows.install', 1, 'unsupported'],
  ['backup: own.flows.backup', 0, 'unsupported'],
  ['install: own.cloudify.plugins.workflows.install', 0, 'ready'],
])('with the workflow %s, plan exits %i and an audit says %s', async (workflow, code, status) => {
  const ours = new Project({
    'blueprint.yaml': `tosca_definitions_version: cloudify_dsl_1_5
plugins: { own: { executor: central_deployment_agent, install: false } }
node_templates: {}
workflows: { ${workflow} }
`,
  });
  const { blueprints } = await ours.json<AuditResult>('audit');
  expect([(await ours.run('plan')).code, blueprints[0]?.status]).toEqual([code, status]);
});
