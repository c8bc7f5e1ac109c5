import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readForeign } from '../../src/formats/foreign.js';
import { formatPath } from '../../src/model/path.js';
import { baseline } from '../../src/policy/baseline/index.js';
import { runInProcess } from '../../src/policy/kit/in-process.js';
import { OpenTofu } from '../support/opentofu.js';
import { describeWith } from '../support/programs.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';

/** Each finding as `level rule address property`, with a URN cut to its name. */
async function findingsIn(text: string): Promise<string[]> {
  const { survey } = readForeign(text, 'file.json');
  const analyzer = runInProcess(baseline, { config: {}, url: 'file:///file.json' });
  const { remarks } = await analyzer.analyze(survey);
  const lines = remarks.map(({ level, rule, address, property }) => {
    const path = typeof property === 'string' ? property : formatPath(property);
    return `${level} ${rule} ${address.split('::').at(-1)} ${path}`;
  });
  return lines.toSorted();
}

const provider = `provider "aws" {
  region                      = "us-east-1"
  access_key                  = "test"
  secret_key                  = "test"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
}`;

const stack = `
variable "password" { default = "from-an-input" }
resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_kms_key" "main" {}
resource "aws_vpc_security_group_ingress_rule" "all" {
  security_group_id = "sg-1"
  ip_protocol       = "-1"
  cidr_ipv6         = "::/0"
}
resource "aws_security_group_rule" "later" {
  security_group_id = "sg-1"
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 22
  to_port           = 22
  ipv6_cidr_blocks  = [aws_vpc.main.ipv6_cidr_block]
}
resource "aws_ebs_volume" "unset" {
  availability_zone = "us-east-1a"
  size              = 1
}
resource "aws_ebs_volume" "later" {
  availability_zone = "us-east-1a"
  size              = 1
  encrypted         = aws_kms_key.main.arn != ""
}
resource "aws_instance" "good" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  root_block_device { encrypted = true }
  metadata_options { http_tokens = "required" }
}
resource "aws_db_instance" "bad" {
  engine              = "postgres"
  instance_class      = "db.t3.micro"
  publicly_accessible = true
  password            = "correct-horse"
}
resource "aws_db_instance" "good" {
  engine            = "postgres"
  instance_class    = "db.t3.micro"
  storage_encrypted = true
  password          = var.password
}
resource "aws_ssm_parameter" "plain" {
  name  = "colour"
  type  = "String"
  value = "green"
}
resource "aws_ssm_parameter" "secret" {
  name  = "/db/password"
  type  = "SecureString"
  value = "correct-horse"
}
resource "aws_s3_bucket" "held" {}
resource "aws_s3_bucket" "open" {}
resource "aws_s3_bucket_public_access_block" "held" {
  bucket                  = aws_s3_bucket.held.id
  block_public_acls       = true
  block_public_policy     = true
  ignore_public_acls      = true
  restrict_public_buckets = true
}
resource "aws_s3_bucket_acl" "held" {
  bucket = aws_s3_bucket.held.id
  acl    = "public-read"
}
resource "aws_s3_bucket_acl" "open" {
  bucket = aws_s3_bucket.open.id
  acl    = "public-read"
}
resource "aws_iam_role" "open" {
  assume_role_policy = jsonencode({ Statement = { Effect = "Allow", Action = "sts:AssumeRole", Principal = { AWS = "*" } } })
  inline_policy {
    name   = "all"
    policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "*", Resource = "*" }] })
  }
}
resource "kubernetes_secret_v1" "login" {
  metadata { name = "login" }
  data = { username = "shop", password = "correct-horse" }
}
resource "kubernetes_pod_v1" "agent" {
  metadata { name = "agent" }
  spec {
    host_pid = true
    container {
      name  = "agent"
      image = "agent"
      security_context { privileged = true }
      env {
        name  = "DB_PASSWORD"
        value = "battery-staple"
      }
    }
  }
}`;

describeWith(['tofu', 'aws', 'kubernetes'], 'the baseline on a plan by OpenTofu', () => {
  it('tells what is wrong from what is unset, unknown or held by a block', async () => {
    const tofu = new OpenTofu(['aws', 'kubernetes'], provider + stack, {
      AWS_EC2_METADATA_DISABLED: 'true',
    });
    expect(await findingsIn(JSON.stringify(await tofu.plan()))).toMatchInlineSnapshot(`
      [
        "advisory host-namespace kubernetes_pod_v1.agent spec[0].host_pid",
        "advisory public-bucket aws_s3_bucket_acl.held acl",
        "advisory unencrypted-volume aws_ebs_volume.unset encrypted",
        "advisory unpinned-image kubernetes_pod_v1.agent spec[0].container[0].image",
        "mandatory literal-credential aws_db_instance.bad password",
        "mandatory literal-credential aws_ssm_parameter.secret value",
        "mandatory literal-credential kubernetes_pod_v1.agent spec[0].container[0].env[0].value",
        "mandatory literal-credential kubernetes_secret_v1.login data.password",
        "mandatory open-trust-policy aws_iam_role.open assume_role_policy",
        "mandatory privileged-container kubernetes_pod_v1.agent spec[0].container[0].security_context[0].privileged",
        "mandatory public-bucket aws_s3_bucket_acl.open acl",
        "mandatory public-database aws_db_instance.bad publicly_accessible",
        "mandatory public-ingress aws_vpc_security_group_ingress_rule.all cidr_ipv6",
        "mandatory unencrypted-database aws_db_instance.bad storage_encrypted",
        "mandatory wildcard-iam aws_iam_role.open inline_policy[0].policy",
      ]
    `);
  });
});

sayIfAbsent('the baseline on real plans and states');
describe.skipIf(!hasShared)('the baseline on real files', () => {
  const findingsOf = (file: string): Promise<string[]> =>
    findingsIn(readFileSync(join(sharedFolder, 'conformance', file), 'utf8'));

  it('denies open SSH, and only advises on what an instance leaves unset', async () => {
    expect(await findingsOf('plans/made/aws-create-linked-bucket.json')).toMatchInlineSnapshot(`
      [
        "advisory imdsv1 aws_instance.web metadata_options",
        "advisory unencrypted-volume aws_instance.web root_block_device[0].encrypted",
        "mandatory public-ingress aws_security_group.ssh ingress[0].cidr_blocks",
      ]
    `);
  });

  it("reads a Pulumi state by Pulumi's names", async () => {
    expect(await findingsOf('states/awsx-lb-ec2.json')).toMatchInlineSnapshot(`
      [
        "advisory imdsv1 instance metadataOptions.httpTokens",
        "mandatory public-ingress lb ingress[0].cidrBlocks",
        "mandatory public-ingress lb ingress[0].ipv6CidrBlocks",
        "mandatory unencrypted-volume instance rootBlockDevice.encrypted",
      ]
    `);
  });

  it("denies nothing in an EKS cluster as Pulumi's own component makes it", async () => {
    expect(await findingsOf('states/eks-extra-sg.json')).toMatchInlineSnapshot(`
      [
        "advisory imdsv1 example-mng-launchTemplate metadataOptions",
        "advisory imdsv1 example-ng-nodeLaunchConfiguration metadataOptions",
        "advisory unencrypted-volume example-ng-nodeLaunchConfiguration rootBlockDevice.encrypted",
      ]
    `);
  });

  it.each(['plans/made/mixed-update-replace-delete.json', 'states/awsx-vpc.json'])(
    'has nothing to say of %s',
    async (file) => expect(await findingsOf(file)).toEqual([]),
  );
});
