import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { finished, Project, until } from '../support/project.js';
import { isRunning } from './kit-fixtures.js';

const root = join(import.meta.dirname, '..', '..');
const manual = readFileSync(join(root, 'docs', 'writing-analyzers.md'), 'utf8');
const example = /```js\n([^]*?)```/.exec(manual)?.[1] ?? '';

const plan = JSON.stringify({
  format_version: '1.2',
  planned_values: {},
  resource_changes: [
    {
      address: 'aws_instance.web',
      mode: 'managed',
      type: 'aws_instance',
      name: 'web',
      provider_name: 'registry.opentofu.org/hashicorp/aws',
      change: { actions: ['create'], before: null, after: { tags: {} }, after_unknown: {} },
    },
  ],
});
const files = { 'plan.json': plan, 'house.mjs': `${example}console.log('loaded');` };
const findings = [{ analyzer: 'house', rule: 'owner-tag', address: 'aws_instance.web' }];

it("runs the manual's module from the built command, and keeps its prints off stdout", async () => {
  const words = ['analyze', 'plan.json', '--analyzer', './house.mjs', '--json'];
  const { code, stdout } = await new Project(files).run(...words);
  expect(code).toBe(5);
  expect(JSON.parse(stdout)).toMatchObject({ findings });
});

it('runs it from the built library', async () => {
  const script = `import { analyze } from '${pathToFileURL(join(root, 'dist', 'index.js')).href}';
    const { findings } = await analyze({ file: 'plan.json', analyzer: ['./house.mjs'] });
    console.log(JSON.stringify(findings));`;
  const { folder: cwd, environment: env } = new Project(files);
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], { cwd, env });
  const { stdout, stderr } = await finished(child);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject(findings);
});

it('leaves neither an executable nor its child when the command is killed', async () => {
  const project = new Project({ ...files, record: '' });
  Object.assign(project.environment, {
    ANALYZER_FAULT: 'hang',
    ANALYZER_CHILD: '1',
    ANALYZER_RECORD: project.path('record'),
  });
  const analyzer = join(root, 'test', 'support', 'grpc-analyzer.mjs');
  const command = project.start('analyze', 'plan.json', '--analyzer', analyzer);
  await until(() => project.read('record').includes('AnalyzeResource'));
  const [first = ''] = project.read('record').split('\n');
  const { pid, childPid } = JSON.parse(first) as { pid: number; childPid: number };
  expect([pid, childPid].map(isRunning)).toEqual([true, true]);
  command.kill('SIGKILL');
  await until(() => ![pid, childPid].some(isRunning));
});
