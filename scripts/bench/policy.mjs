// Times a plan of 1,000 resources of the real AWS provider, with and without the baseline rules.
import { topoplan } from './contenders.mjs';
import { medians, report, runs } from './timing.mjs';

const ingress = '{ from_port: 443, to_port: 443, protocol: tcp, cidr_blocks: [10.0.0.0/8] }';
const policy = `'{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::logs/*"}]}'`;

/** Each is a type that the rules look into. */
const awsNodes = [
  (name) => `{ type: aws_security_group, properties: { name: ${name}, ingress: [${ingress}] } }`,
  (name) => `{ type: aws_s3_bucket, properties: { bucket: ${name} } }`,
  (name) => `{ type: aws_iam_policy, properties: { name: ${name}, policy: ${policy} } }`,
  () =>
    '{ type: aws_ebs_volume, properties: { availability_zone: us-east-1a, size: 8, encrypted: true } }',
];

/** Creations need no answer from AWS, and these settings keep the provider from asking for any. */
const aws = `provider:hashicorp/aws:
      region: us-east-1
      access_key: { get_secret: key }
      secret_key: { get_secret: key }
      skip_credentials_validation: true
      skip_metadata_api_check: true
      skip_requesting_account_id: true
      endpoints: { ec2: 'http://127.0.0.1:1', iam: 'http://127.0.0.1:1', s3: 'http://127.0.0.1:1', sts: 'http://127.0.0.1:1' }`;

const stacks = {
  AWS: [aws, awsNodes],
  random_id: [
    'provider:hashicorp/random',
    [() => '{ type: random_id, properties: { byte_length: 4 } }'],
  ],
};

function blueprint(provider, kinds) {
  const nodes = Array.from(
    { length: 1_000 },
    (_, index) => `  node-${index}: ${kinds[index % kinds.length](`node-${index}`)}\n`,
  );
  return `tosca_definitions_version: cloudify_dsl_1_5
imports:
  - cloudify/types/types.yaml
  - ${provider}
node_templates:
${nodes.join('')}`;
}

export async function benchPolicy(folder) {
  for (const [label, [provider, kinds]] of Object.entries(stacks)) {
    const files = { 'blueprint.yaml': blueprint(provider, kinds) };
    const project = topoplan(folder, files, { TOPOPLAN_SECRET_key: 'made-up' });
    await project.run('plan');
    const [bare, checked] = [[], []];
    for (let run = 0; run < runs; run++) {
      bare.push(await project.run('plan'));
      checked.push(await project.run('plan', '--analyzer', 'baseline'));
    }
    const added = (100 * (medians(checked).seconds / medians(bare).seconds - 1)).toFixed(1);
    report(`plan, 1000 ${label} resources`, medians(bare));
    report('  with baseline', medians(checked), `${added}% more`);
  }
}
