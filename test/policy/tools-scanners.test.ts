import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Value } from '../../src/model/value.js';
import { startCheckov } from '../../src/policy/tools/checkov.js';
import { startTrivy } from '../../src/policy/tools/trivy.js';
import { describeWith } from '../support/programs.js';
import { Project, until } from '../support/project.js';
import { planOf, scan, surroundingsOf, surveyOf, type Planned } from './tools-setting.js';

const volume = (place: Partial<Planned>, encrypted: boolean): Planned => ({
  type: 'aws_ebs_volume',
  name: 'disk',
  values: { encrypted, kms_key_id: 'key' },
  ...place,
});
const volumes = [
  volume({ index: 'acme+edge-1/0' }, false),
  volume({ index: 'acme+edge-1/1' }, true),
  volume({ index: 'a "b".c' }, false),
  volume({ module: 'store', index: 0 }, true),
  volume({ module: 'store', index: 1 }, false),
];
const unencrypted = (rule: string): string[] =>
  [
    'aws_ebs_volume.disk["a \\"b\\".c"]',
    'aws_ebs_volume.disk["acme+edge-1/0"]',
    'module.store.aws_ebs_volume.disk[1]',
  ].map((address) => `mandatory ${rule} ${address} encrypted`);

/** Resources that no check is for, with values that the tools' own parsers stumble over. */
const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc
    .array(
      fc.constantFrom('\n', '\r', 'EOF', ' ', '$', '%', '{', '}', '"', '\\', '\0', '\x7f', '😀'),
    )
    .map((parts) => parts.join('')),
);
const { value } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.constantFrom(null, true, -1.5, 1e30)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.oneof(text, fc.constantFrom('a', 'for', 'b-c')), tie('value'), { maxKeys: 3 }),
  ),
}));
const odd = fc
  .sample(value, { seed: 5, numRuns: 150 })
  .map((content, index) => ({ type: 'odd_thing', name: 'it', index, values: { content } }));

/** Has all temporary folders made in one that the test can look into. */
function watchTemporaryFiles(project: Project): () => string[] {
  mkdirSync(project.path('tmp'));
  vi.stubEnv('TMPDIR', project.path('tmp'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return () => readdirSync(project.path('tmp'), { recursive: true, encoding: 'utf8' });
}

const tools = [
  {
    name: 'checkov',
    start: startCheckov,
    rule: 'CKV_AWS_3',
    silence: '{"resource_count":0,"parsing_errors":0}',
  },
  { name: 'trivy', start: startTrivy, rule: 'AWS-0026', silence: '{"SchemaVersion":2}' },
];

for (const { name, start, rule, silence } of tools) {
  describeWith(['scanners'], name, () => {
    it('names the exact instance, whatever else the plan holds, and leaves no file', async () => {
      const ignoring = {
        '.checkov.yaml': `skip-check: [${rule}]`,
        'home/.checkov.yaml': `skip-check: [${rule}]`,
        '.trivyignore': rule,
      };
      const project = new Project(ignoring);
      const temporaryFiles = watchTemporaryFiles(project);
      const files = readdirSync(project.folder, { recursive: true });
      const steering = { CKV_SKIP_CHECK: rule, TRIVY_SEVERITY: 'LOW', TMPDIR: project.path('tmp') };
      const analyzer = start(surroundingsOf(project, {}, steering));
      expect(await scan(analyzer, planOf([...volumes, ...odd]))).toEqual(unencrypted(rule));
      expect(temporaryFiles()).toEqual([]);
      expect(readdirSync(project.folder, { recursive: true })).toEqual(files);
    });

    it('reads a Terraform state, and leaves out the checks to skip', async () => {
      const bare = { type: 'aws_sqs_queue', name: 'jobs', values: { name: 'jobs' } };
      const { planned_values: values } = planOf([...volumes, bare]);
      const state = { format_version: '1.0', terraform_version: '1.11.5', values };
      const config = { skip: ['CKV_AWS_27', 'AVD-AWS-0096', 'AWS-0135'] };
      const analyzer = start(surroundingsOf(new Project(), config));
      expect(await scan(analyzer, state)).toEqual(unencrypted(rule));
    });

    it('passes a plan with no resources', async () => {
      expect(await scan(start(surroundingsOf(new Project())), planOf([]))).toEqual([]);
    });

    it('refuses a Pulumi state', async () => {
      const state = { version: 3, deployment: { resources: [] } };
      await expect(scan(start(surroundingsOf(new Project())), state)).rejects.toThrow(
        'It cannot read a Pulumi state.',
      );
    });
  });

  describe(`${name}, when it is out of order`, () => {
    const standIn = (project: Project, script: string) => {
      project.write(`bin/${name}`, `#!/bin/sh\n${script}\n`);
      chmodSync(project.path('bin', name), 0o755);
      return start(surroundingsOf(project, {}, { PATH: 'bin:/usr/bin:/bin' }));
    };

    it('fails at the start if it is not installed', async () => {
      const starting = start(surroundingsOf(new Project(), {}, { PATH: '' }));
      await expect(starting).rejects.toThrow(`There is no ${name} on PATH.`);
    });

    it.each([
      [`echo '${silence}'`, 'It could not read the plan, or has no checks to run.'],
      ['true', 'What it printed is not JSON.'],
      ['echo []', 'is missing or of the wrong kind.'],
      ['echo "panic: no" >&2; exit 2', 'It ended with exit code 2. panic: no'],
    ])('does not take `%s` for a pass', async (script, message) => {
      await expect(scan(standIn(new Project(), script), planOf(volumes))).rejects.toThrow(message);
    });

    it('is ended in mid-call by close, and its private file is removed', async () => {
      const project = new Project();
      const temporaryFiles = watchTemporaryFiles(project);
      const note = `'${project.path('note')}'`;
      const script = `{ echo $$; ls -l plan.json; } > ${note}.new; mv ${note}.new ${note}; exec sleep 600`;
      const analyzer = await standIn(project, script);
      const outcome = analyzer.analyze(surveyOf(planOf(volumes))).catch(String);
      await until(() => project.has('note'));
      await analyzer.close();
      const [pid, listing] = project.read('note').split('\n');
      expect(listing).toMatch(/^-rw-------/);
      expect(await outcome).toContain('It was stopped.');
      expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
      expect(temporaryFiles()).toEqual([]);
    });
  });
}

describeWith(['scanners'], 'what the tools would pass over', () => {
  it('has trivy follow references between instances, and see every rule of a list', async () => {
    const bucket = (index: string) => ({ type: 'aws_s3_bucket', name: 'logs', index, values: {} });
    const block = (index: string) => ({
      type: 'aws_s3_bucket_public_access_block',
      name: 'logs',
      index,
      values: { block_public_acls: true },
      references: { bucket: ['aws_s3_bucket.logs', 'each.key'] },
    });
    const ingress = ['10.0.0.0/8', '0.0.0.0/0'].map((range) => ({
      from_port: 22,
      to_port: 22,
      protocol: 'tcp',
      cidr_blocks: [range],
    }));
    const group = { type: 'aws_security_group', name: 'web', values: { ingress } };
    const plan = planOf([bucket('a'), bucket('b'), bucket('c'), block('b'), block('c'), group]);
    const lines = await scan(startTrivy(surroundingsOf(new Project())), plan);
    expect(lines.filter((line) => /AWS-(0086|0107)/.test(line))).toEqual([
      'mandatory AWS-0086 aws_s3_bucket.logs["a"]',
      'mandatory AWS-0107 aws_security_group.web ingress',
    ]);
  });

  it('fails when a check of checkov does not load', async () => {
    const project = new Project({ 'checks/__init__.py': '', 'checks/mine.py': 'def (' });
    const analyzer = startCheckov(surroundingsOf(project, { checks: 'checks' }));
    await expect(scan(analyzer, planOf(volumes))).rejects.toThrow(/Cannot load external check/);
  });
});
