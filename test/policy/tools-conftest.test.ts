import { expect, it } from 'vitest';
import type { ValueMap } from '../../src/model/value.js';
import { startConftest } from '../../src/policy/tools/conftest.js';
import { describeWith } from '../support/programs.js';
import { Project } from '../support/project.js';
import { linesOf, planOf, scan, surroundingsOf, surveyOf } from './tools-setting.js';

const bucket = (index: string | undefined, acl: string) => ({
  type: 'aws_s3_bucket',
  name: 'logs',
  ...(index !== undefined && { index }),
  values: { acl },
});
const plan = planOf([bucket('acme+edge-1/0', 'public'), bucket('acme+edge-1/01', 'private')]);
const open = 'aws_s3_bucket.logs["acme+edge-1/0"]';
const isPublic = 'some it in input.resource_changes; it.change.after.acl == "public"';
const always = 'deny contains "no" if true';

function start(files: Record<string, string>, config?: ValueMap, folder = 'policy') {
  const project = new Project(files, 'topoplan a,b:c-');
  return startConftest(folder, surroundingsOf(project, config, { CONFTEST_COMBINE: 'true' }));
}

describeWith(['scanners'], 'conftest', () => {
  it('takes levels from rule names, and addresses from metadata or the message', async () => {
    const files = {
      'policy/main.rego': `package main
        deny contains sprintf("%s.acl is public.", [it.address]) if { ${isPublic} }
        warn_quoted contains sprintf("%q", [it.address]) if { ${isPublic} }
        warn contains "aws_s3_bucket.logs_too is not here" if true`,
      'policy/deep/s3.rego': `package aws.s3
        violation contains {"msg": "m", "resource": it.address, "property": "acl", "rule": "acl"} if {
          ${isPublic}
        }`,
      'conftest.toml': 'combine = true\nignore = ".*"\n',
    };
    expect(await scan(start(files), plan)).toEqual([
      'advisory main.warn',
      `advisory main.warn_quoted ${open}`,
      `mandatory acl ${open} acl`,
      `mandatory main.deny ${open}`,
    ]);
  });

  it('obeys its settings', async () => {
    const files = {
      'a,b/old.rego': 'package old\ndeny[msg] { msg := data.words[_] }',
      'a,b/other.rego': 'package other\ndeny["no"] { true }',
      'data/words.json': '{"words": ["one"]}',
    };
    const config = { namespaces: ['old'], data: 'data', rego_version: 'v0' };
    expect(await scan(start(files, config, 'a,b/'), plan)).toEqual(['mandatory old.deny']);
  });

  it('passes a plan with no resources, and reads a Pulumi state', async () => {
    const files = {
      'policy/a.rego':
        'package main\ndeny contains it.urn if some it in input.deployment.resources',
    };
    const urn = 'urn:pulumi:dev::shop::aws:s3/bucket:Bucket::logs';
    const resources = [{ urn, type: 'aws:s3/bucket:Bucket', custom: true, id: 'logs' }];
    expect(await scan(start(files), planOf([]))).toEqual([]);
    expect(await scan(start(files), { version: 3, deployment: { resources } })).toEqual([
      `mandatory main.deny ${urn}`,
    ]);
  });

  it('lays a late denial that names no resource on those in focus', async () => {
    const analyzer = await start({
      'policy/a.rego': `package main\n${always}\ndeny_late contains "public" if { ${isPublic} }`,
    });
    await analyzer.analyze(surveyOf(planOf([bucket('acme+edge-1/0', 'private')])));
    const later = surveyOf(plan);
    const focus = [...later.resources.values()].filter(({ address }) => address === open);
    expect(linesOf(await analyzer.analyze(later, focus))).toEqual([
      'mandatory main.deny',
      `mandatory main.deny_late ${open}`,
    ]);
  });

  it.each<[string, string, ValueMap, RegExp]>([
    ['no rule', 'package main\nallow := true', {}, /no deny, violation or warn rule in policy\./],
    ['an idle namespace', `package main\n${always}`, { namespaces: ['main', 'x'] }, /namespace x/],
    ['a parse error', 'package main\ndeny {{', {}, /policy\/a\.rego:2: rego_parse_error/],
    ['an unknown setting', '', { namespace: 'a', data: 1 }, /no setting "namespace"\.\n.*"data"/],
    ['missing data', '', { data: ['absent'] }, /There is no absent in/],
  ])('fails on %s', async (_, policy, config, message) => {
    await expect(scan(start({ 'policy/a.rego': policy }, config), plan)).rejects.toThrow(message);
  });

  it('fails on a folder without policies', async () => {
    await expect(scan(start({ 'policy/README': '' }), plan)).rejects.toThrow(/found no deny/);
  });
});
