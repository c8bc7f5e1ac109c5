import { describe, expect, it } from 'vitest';
import { baseline } from '../../src/policy/baseline/index.js';
import {
  testAnalyzer,
  unknownValue,
  type Json,
  type JsonObject,
  type TestResource,
} from '../../src/policy/kit/index.js';

/** A resource, and its findings as `level property`. */
type Case = [type: string, after: JsonObject, expected: string[], rest?: Partial<TestResource>];

function rule(name: string, cases: Case[]): void {
  describe(`${name}`, () => {
    it.each(cases)('%s %j gives %j', async (type, after, expected, rest = {}) => {
      expect(await found(name, [{ type, after, ...rest }])).toEqual(expected);
    });
  });
}

async function found(name: string, resources: TestResource[]): Promise<string[]> {
  const findings = await testAnalyzer(baseline, resources);
  return findings.filter((it) => it.rule === name).map((it) => `${it.level} ${it.property}`);
}

const world = ['0.0.0.0/0'];
const ssh = { protocol: 'tcp', from_port: 22, to_port: 22, cidr_blocks: world };
const azure = {
  direction: 'Inbound',
  access: 'Allow',
  protocol: 'Tcp',
  source_address_prefix: 'Internet',
};
const google = { source_ranges: world, direction: unknownValue };
const neutron = 'openstack_networking_secgroup_rule_v2';

rule('public-ingress', [
  [
    'aws_security_group',
    { ingress: [{ ...ssh, from_port: 443, to_port: 443 }, ssh], egress: [ssh] },
    ['mandatory ingress[1].cidr_blocks'],
  ],
  ['aws_security_group', { ingress: [{ ...ssh, cidr_blocks: ['10.0.0.0/8', unknownValue] }] }, []],
  ['aws_security_group', { ingress: [{ ...ssh, to_port: unknownValue }] }, []],
  ['aws_security_group', { ingress: unknownValue }, []],
  ['aws_security_group', { ingress: [ssh] }, [], { mode: 'data' }],
  [
    'aws_default_security_group',
    { ingress: [{ protocol: '-1', from_port: 0, to_port: 0, ipv6_cidr_blocks: ['::/0'] }] },
    ['mandatory ingress[0].ipv6_cidr_blocks'],
  ],
  [
    'aws_security_group_rule',
    { ...ssh, type: 'ingress', protocol: '6', from_port: 5000, to_port: 5500 },
    ['mandatory cidr_blocks'],
  ],
  ['aws_security_group_rule', { ...ssh, type: 'egress' }, []],
  ['aws_security_group_rule', { ...ssh, type: 'ingress', protocol: 'udp' }, []],
  [
    'aws_security_group_rule',
    { ...ssh, type: 'ingress', protocol: 'icmp', from_port: -1, to_port: -1 },
    [],
  ],
  [
    'aws_lightsail_instance_public_ports',
    { port_info: [{ ...ssh, cidrs: unknownValue }] },
    ['advisory port_info[0].cidrs'],
  ],
  [
    'aws:ec2/securityGroup:SecurityGroup',
    { ingress: [{ protocol: 'tcp', fromPort: 0, toPort: 65535, cidrBlocks: world }] },
    ['mandatory ingress[0].cidrBlocks'],
  ],
  [
    'aws:index/securityGroup:SecurityGroup',
    { ingress: [ssh] },
    ['mandatory ingress[0].cidr_blocks'],
  ],
  [
    'azurerm_network_security_rule',
    { ...azure, destination_port_ranges: ['80', '3380-3390'] },
    ['mandatory source_address_prefix'],
  ],
  [
    'azurerm_network_security_group',
    { security_rule: [{ ...azure, destination_port_range: '*', access: 'Deny' }] },
    [],
  ],
  [
    'google_compute_firewall',
    { ...google, allow: [{ protocol: 'tcp', ports: [] }] },
    ['mandatory source_ranges'],
  ],
  ['google_compute_firewall', { ...google, allow: [{ protocol: 'tcp', ports: unknownValue }] }, []],
  ['google_compute_firewall', { ...google, allow: [{ protocol: 'all' }], disabled: true }, []],
  [
    neutron,
    { direction: 'ingress', remote_ip_prefix: '0.0.0.0/0' },
    ['mandatory remote_ip_prefix'],
  ],
  [
    neutron,
    { direction: 'ingress', remote_ip_prefix: unknownValue },
    ['advisory remote_ip_prefix'],
  ],
  [
    neutron,
    { direction: 'ingress', remote_group_id: unknownValue },
    [],
    { sources: { remote_group_id: ['a.b'] } },
  ],
]);

const policy = (...statements: Json[]): string => JSON.stringify({ Statement: statements });
const anyone = { Effect: 'Allow', Principal: '*', Action: 's3:GetObject' };
const plainHttp = { Bool: { 'aws:SecureTransport': 'false' } };
const allUsers = 'http://acs.amazonaws.com/groups/global/AllUsers';

rule('public-bucket', [
  ['aws_s3_bucket', { acl: unknownValue, policy: unknownValue, grant: unknownValue }, []],
  [
    'aws_s3_bucket_acl',
    { access_control_policy: [{ grant: [{ grantee: [{ uri: allUsers }] }] }] },
    ['mandatory access_control_policy[0].grant[0].grantee[0].uri'],
  ],
  ['aws:s3/bucketV2:BucketV2', { grants: [{ uri: allUsers }] }, ['mandatory grants[0].uri']],
  [
    'aws_s3_bucket_policy',
    { policy: policy(anyone, { ...anyone, Effect: 'Deny', Condition: plainHttp }) },
    ['mandatory policy'],
  ],
  [
    'aws_s3_bucket_policy',
    { policy: policy({ ...anyone, Condition: { IpAddress: { 'aws:SourceIp': world } } }) },
    ['mandatory policy'],
  ],
  [
    'aws_s3_bucket_policy',
    { policy: policy({ ...anyone, Condition: { StringEquals: { 'aws:SourceVpce': 'vpce-1' } } }) },
    [],
  ],
  [
    'aws_s3_bucket_policy',
    {
      policy: policy(anyone, {
        Effect: 'Deny',
        Condition: { StringNotEquals: { 'aws:SourceVpc': 'vpc-1' } },
      }),
    },
    ['advisory policy'],
  ],
  [
    'aws_s3_bucket_public_access_block',
    { block_public_acls: true, block_public_policy: false },
    ['advisory block_public_policy'],
  ],
  [
    'azurerm_storage_container',
    { container_access_type: 'blob' },
    ['mandatory container_access_type'],
  ],
  [
    'google_storage_bucket_iam_binding',
    { members: ['user:a@example.com', 'allUsers'] },
    ['mandatory members'],
  ],
  ['google_storage_bucket_acl', { role_entity: ['READER:allUsers'] }, ['mandatory role_entity']],
  [
    'openstack_objectstorage_container_v1',
    { container_read: '.r:*,.rlistings', container_write: 'shop:*' },
    ['mandatory container_read'],
  ],
]);

rule('unencrypted-volume', [
  ['aws_ebs_volume', { encrypted: false }, ['mandatory encrypted']],
  ['aws_ebs_volume', { encrypted: false }, ['advisory encrypted'], { action: 'no-op' }],
  ['aws_ebs_volume', { encrypted: unknownValue, snapshot_id: 'snap-1' }, []],
  [
    'aws_instance',
    { root_block_device: unknownValue, ebs_block_device: [{ encrypted: false }] },
    ['advisory root_block_device', 'mandatory ebs_block_device[0].encrypted'],
  ],
  [
    'aws_launch_template',
    {
      block_device_mappings: [
        { ebs: [{ encrypted: 'true' }] },
        { ebs: [{ encrypted: 'false' }] },
        { ebs: [] },
      ],
    },
    ['advisory block_device_mappings[1].ebs[0].encrypted'],
  ],
  ['aws_efs_file_system', { encrypted: unknownValue }, ['advisory encrypted']],
]);

rule('unencrypted-database', [
  ['aws:rds/instance:Instance', { storageEncrypted: false }, ['mandatory storageEncrypted']],
  ['aws_db_instance', { storage_encrypted: null, replicate_source_db: 'main' }, []],
  ['aws_rds_cluster', { storage_encrypted: unknownValue }, ['advisory storage_encrypted']],
  ['aws_redshift_cluster', { encrypted: null }, []],
  [
    'aws_opensearch_domain',
    { encrypt_at_rest: [{ enabled: false }] },
    ['mandatory encrypt_at_rest[0].enabled'],
  ],
  [
    'azurerm_mssql_database',
    { transparent_data_encryption_enabled: false },
    ['mandatory transparent_data_encryption_enabled'],
  ],
]);

rule('public-database', [
  ['aws_rds_cluster_instance', { publicly_accessible: unknownValue }, []],
  [
    'azurerm_mssql_firewall_rule',
    { start_ip_address: '0.0.0.0', end_ip_address: '255.255.255.255' },
    ['mandatory end_ip_address'],
  ],
  [
    'google_sql_database_instance',
    { settings: [{ ip_configuration: [{ authorized_networks: [{ value: '0.0.0.0/0' }] }] }] },
    ['mandatory settings[0].ip_configuration[0].authorized_networks[0].value'],
  ],
]);

rule('public-snapshot', [
  ['aws_db_snapshot', { shared_accounts: ['all'] }, ['mandatory shared_accounts']],
  ['aws_db_snapshot', { shared_accounts: ['111122223333'] }, []],
  ['aws_ami_launch_permission', { group: 'all' }, ['mandatory group']],
]);

const everything = { Effect: 'Allow', Action: '*', Resource: '*' };

rule('wildcard-iam', [
  ['aws_iam_policy', { policy: JSON.stringify({ Statement: everything }) }, ['mandatory policy']],
  [
    'aws_iam_policy',
    { policy: policy({ ...everything, Action: ['s3:Get*', 'IAM:*'] }) },
    ['mandatory policy'],
  ],
  ['aws_iam_policy', { policy: policy({ ...everything, Effect: 'Deny' }) }, []],
  [
    'aws_iam_policy',
    { policy: policy(everything, { ...everything, Effect: 'Deny', Action: 'iam:*' }) },
    ['advisory policy'],
  ],
  [
    'aws_iam_policy',
    {
      policy: policy({
        ...everything,
        Condition: { StringEquals: { 'aws:RequestedRegion': 'eu-west-1' } },
      }),
    },
    ['advisory policy'],
  ],
  [
    'aws_iam_policy',
    { policy: policy({ Effect: 'Allow', NotAction: 'iam:*', Resource: '*' }) },
    ['advisory policy'],
  ],
  ['aws_iam_policy', { policy: policy({ ...everything, Action: 's3:*' }) }, ['advisory policy']],
  [
    'aws_iam_policy',
    {
      policy: policy(
        { ...everything, Action: 's3:*', Resource: 'arn:aws:s3:::a/*' },
        { ...everything, Action: 'ec2:Describe*' },
      ),
    },
    [],
  ],
  ['aws_iam_policy', { policy: '{"Statement": [' }, []],
  [
    'aws:iam/role:Role',
    { inlinePolicies: [{ policy: policy(everything) }] },
    ['mandatory inlinePolicies[0].policy'],
  ],
  [
    'aws_iam_role_policy_attachment',
    { policy_arn: 'arn:aws:iam::aws:policy/AdministratorAccess' },
    ['advisory policy_arn'],
  ],
]);

const github = 'token.actions.githubusercontent.com';
const trust = (Principal: Json, StringLike: Json = {}): JsonObject => ({
  assume_role_policy: policy({ Effect: 'Allow', Principal, Condition: { StringLike } }),
});
const actions = { Federated: `arn:aws:iam::111122223333:oidc-provider/${github}` };

rule('open-trust-policy', [
  ['aws_iam_role', trust({ AWS: ['*'] }), ['mandatory assume_role_policy']],
  ['aws_iam_role', trust({ AWS: '*' }, { 'aws:PrincipalOrgID': 'o-1' }), []],
  ['aws_iam_role', trust({ Service: 'ec2.amazonaws.com' }), []],
  [
    'aws_iam_role',
    trust(actions, { [`${github}:aud`]: 'sts.amazonaws.com' }),
    ['mandatory assume_role_policy'],
  ],
  ['aws_iam_role', trust(actions, { [`${github}:sub`]: 'repo:acme/shop:*' }), []],
]);

rule('public-resource-policy', [
  ['aws_sqs_queue_policy', { policy: policy(anyone) }, ['mandatory policy']],
  [
    'aws_sns_topic',
    {
      policy: policy({
        ...anyone,
        Condition: { StringEquals: { 'AWS:SourceOwner': '111122223333' } },
      }),
    },
    [],
  ],
  ['aws_lambda_permission', { principal: '*' }, ['advisory principal']],
]);

rule('imdsv1', [
  [
    'aws_instance',
    { metadata_options: [{ http_tokens: 'optional' }] },
    ['advisory metadata_options[0].http_tokens'],
  ],
  [
    'aws_instance',
    { metadata_options: [{ http_tokens: 'optional', http_endpoint: 'disabled' }] },
    [],
  ],
  ['aws_instance', { metadata_options: unknownValue, launch_template: [{ id: 'lt-1' }] }, []],
  ['aws_launch_template', { metadata_options: [] }, ['advisory metadata_options']],
]);

describe('settings elsewhere in the deployment', () => {
  it("count an account's defaults in their own region", async () => {
    const volume = (region: string): TestResource => ({
      type: 'aws_ebs_volume',
      after: { region, encrypted: unknownValue },
    });
    const setting = {
      type: 'aws_ebs_encryption_by_default',
      after: { region: 'a', enabled: true },
    };
    expect(await found('unencrypted-volume', [setting, volume('a')])).toEqual([]);
    expect(await found('unencrypted-volume', [setting, volume('b')])).toEqual([
      'advisory encrypted',
    ]);
  });

  it('count no block that is being deleted', async () => {
    const flags = { block_public_acls: true, block_public_policy: true, ignore_public_acls: true };
    const values = { bucket: 'logs', ...flags, restrict_public_buckets: true };
    const type = 'aws_s3_bucket_public_access_block';
    const open = {
      type: 'aws_s3_bucket_policy',
      after: { bucket: 'logs', policy: policy(anyone) },
    };
    expect(await found('public-bucket', [open, { type, after: values }])).toEqual([
      'advisory policy',
    ]);
    expect(await found('public-bucket', [open, { type, before: values }])).toEqual([
      'mandatory policy',
    ]);
  });
});
