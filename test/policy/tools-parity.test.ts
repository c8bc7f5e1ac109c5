import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import type { Finding } from '../../src/model/finding.js';
import { startCheckov } from '../../src/policy/tools/checkov.js';
import { startConftest } from '../../src/policy/tools/conftest.js';
import { startTrivy } from '../../src/policy/tools/trivy.js';
import { motoImage, startMoto } from '../support/moto.mjs';
import { OpenTofu } from '../support/opentofu.js';
import { describeWith, scannerDir } from '../support/programs.js';
import { blueprint, finished, Project, type PlanJson } from '../support/project.js';
import { scan, surroundingsOf } from './tools-setting.js';

const yaml = `
node_templates:
  main: { type: aws_vpc, properties: { cidr_block: 10.0.0.0/16 } }
  web:
    type: aws_security_group
    properties:
      name: web
      vpc_id: { get_attribute: [main, id] }
      ingress: [{ from_port: 22, to_port: 22, protocol: tcp, cidr_blocks: [0.0.0.0/0] }]
  server:
    type: aws_instance
    properties:
      ami: ${motoImage}
      instance_type: t3.micro
      vpc_security_group_ids: [{ get_attribute: [web, id] }]
      root_block_device: { encrypted: false }
  disk:
    type: aws_ebs_volume
    instances: { deploy: 2 }
    properties: { availability_zone: us-east-1a, size: 1, encrypted: false }
  open: { type: aws_s3_bucket, properties: { bucket: open } }
  shut: { type: aws_s3_bucket, properties: { bucket: shut } }
  guard:
    type: aws_s3_bucket_public_access_block
    properties:
      bucket: { get_attribute: [shut, id] }
      block_public_acls: true
      block_public_policy: true
      ignore_public_acls: true
      restrict_public_buckets: true
`;

const hcl = `
resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }
}
resource "aws_instance" "server" {
  ami                    = "${motoImage}"
  instance_type          = "t3.micro"
  vpc_security_group_ids = [aws_security_group.web.id]
  root_block_device { encrypted = false }
}
resource "aws_ebs_volume" "disk" {
  count             = 2
  availability_zone = "us-east-1a"
  size              = 1
  encrypted         = false
}
resource "aws_s3_bucket" "open" { bucket = "open" }
resource "aws_s3_bucket" "shut" { bucket = "shut" }
resource "aws_s3_bucket_public_access_block" "guard" {
  bucket                  = aws_s3_bucket.shut.id
  block_public_acls       = true
  block_public_policy     = true
  ignore_public_acls      = true
  restrict_public_buckets = true
}
`;

/** Each follows the reference from the block to its bucket. conda-forge's checkov has no such check. */
const policies = {
  'policy/s3.rego': `package main
guarded contains address if {
  some it in input.configuration.root_module.resources
  it.type == "aws_s3_bucket_public_access_block"
  some address in it.expressions.bucket.references
}
deny contains sprintf("%s has no public access block", [it.address]) if {
  some it in input.resource_changes
  it.type == "aws_s3_bucket"
  not guarded[it.address]
}
warn contains {"msg": "not encrypted", "address": it.address, "property": "encrypted"} if {
  some it in input.planned_values.root_module.resources
  it.values.encrypted == false
}`,
  'checks/guarded.yaml': `
metadata: { id: OWN_1, name: A bucket has a public access block, category: NETWORKING }
definition:
  and:
    - { cond_type: filter, attribute: resource_type, operator: within, value: [aws_s3_bucket] }
    - cond_type: connection
      operator: exists
      resource_types: [aws_s3_bucket]
      connected_resource_types: [aws_s3_bucket_public_access_block]
`,
};

interface TrivyReport {
  Results: { Misconfigurations?: { ID: string; CauseMetadata: { Resource: string } }[] }[];
}

/** `RULE RESOURCE` for each finding of trivy on the plan as it is, with nothing of ours between. */
async function plainTrivy(plan: PlanJson): Promise<string[]> {
  const { folder } = new Project({ 'plan.json': JSON.stringify(plan) });
  const args =
    'config --skip-check-update --skip-version-check --disable-telemetry -f json plan.json';
  const options = { cwd: folder, env: { HOME: folder } };
  const { stdout } = await finished(spawn(join(scannerDir, 'trivy'), args.split(' '), options));
  return (JSON.parse(stdout) as TrivyReport).Results.flatMap((it) => it.Misconfigurations ?? [])
    .map(({ ID, CauseMetadata }) => `${ID} ${CauseMetadata.Resource}`)
    .toSorted();
}

describeWith(['aws', 'moto', 'tofu', 'scanners'], 'the scanners beside OpenTofu', () => {
  it('find the same in our plan of an AWS stack as in OpenTofu’s', async () => {
    const cloud = await startMoto();
    onTestFinished(() => cloud.stop());
    const project = new Project({
      'blueprint.yaml': blueprint([`hashicorp/aws: ${JSON.stringify(cloud.settings)}`], yaml),
      ...policies,
    });
    Object.assign(project.environment, cloud.environment);
    const settings = Object.entries(cloud.settings).map(
      ([name, value]) => `${name} = ${JSON.stringify(value)}\n`,
    );
    const configuration = `provider "aws" {\n${settings.join('')}}\n${hcl}`;
    const tofu = new OpenTofu(['aws'], configuration, cloud.environment);
    const plans = await Promise.all([project.plan('--show-sensitive'), tofu.plan()]);
    const agreed = async (find: (plan: PlanJson) => Promise<string[]>): Promise<string[]> => {
      const [ours = [], theirs] = await Promise.all(plans.map(find));
      expect(ours).toEqual(theirs);
      return ours;
    };

    const conftest = await agreed((it) =>
      scan(startConftest('policy', surroundingsOf(project)), it),
    );
    expect(conftest).toEqual([
      'advisory main.warn aws_ebs_volume.disk[0] encrypted',
      'advisory main.warn aws_ebs_volume.disk[1] encrypted',
      'mandatory main.deny aws_s3_bucket.open',
    ]);

    const withChecks = surroundingsOf(project, { checks: ['checks'] });
    const checkov = await agreed((it) => scan(startCheckov(withChecks), it));
    expect(checkov).toContain('mandatory CKV_AWS_24 aws_security_group.web ingress[0]');
    expect(checkov).toContain('mandatory CKV_AWS_3 aws_ebs_volume.disk[1] encrypted');
    expect(checkov.filter((line) => line.includes('OWN_1'))).toEqual([
      'mandatory OWN_1 aws_s3_bucket.open',
    ]);

    const trivy = await agreed((it) => scan(startTrivy(surroundingsOf(project)), it));
    expect(trivy).toContain('mandatory AWS-0107 aws_security_group.web ingress[0].cidr_blocks');
    expect(trivy).toContain('advisory AWS-0090 aws_s3_bucket.shut');
    expect(trivy.filter((line) => line.includes('AWS-0086'))).toEqual([
      'mandatory AWS-0086 aws_s3_bucket.open',
    ]);

    project.write(
      'topoplan.yaml',
      "analyzers: ['conftest:policy', {use: checkov, config: {checks: [checks]}}, trivy]",
    );
    project.environment['PATH'] = surroundingsOf(project).environment['PATH'];
    const { code, stdout } = await project.run('plan', '--json');
    const gated = (JSON.parse(stdout) as { findings: Finding[] }).findings;
    const lines = gated.map(({ level, rule, address, property }) =>
      `${level} ${rule} ${address} ${property}`.trim(),
    );
    expect([code, new Set(lines)]).toEqual([5, new Set([...conftest, ...checkov, ...trivy])]);
    expect(gated.filter(({ file }) => file !== 'blueprint.yaml')).toEqual([]);

    // On its own, trivy does not tell the instances of a resource apart.
    const unkeyed = trivy.map((line) => line.split(/[ []/).slice(1, 3).join(' '));
    expect(new Set(await agreed(plainTrivy))).toEqual(new Set(unkeyed));
  });
});
