import { expect, it } from 'vitest';
import { describeOnAws, runsAllExamples } from './account.js';
import { counted, listed, rulesIn } from './network-census.js';
import {
  from,
  group,
  id,
  inside,
  kwargs,
  node,
  port,
  rules,
  slow,
  vpc,
  wired,
} from './network-nodes.js';

interface Tagged {
  Tags: { Key: string; Value: string }[];
}

describeOnAws('network types', (account) => {
  const project = (...nodes: string[]) => account.withNodes(`node_templates:${nodes.join('')}\n`);

  it("keep a group's default egress, update a changed rule, and only add an inserted one", async () => {
    const everything =
      "{ IpProtocol: '-1', FromPort: 0, ToPort: 0, IpRanges: [{ CidrIp: 0.0.0.0/0 }] }";
    const ours = project(
      vpc,
      group('web'),
      group('db'),
      rules('in', 'Ingress', port(22, inside), port(80, from('db')), everything),
      rules('out', 'Egress', everything, port(53, inside)),
    );
    await ours.apply();
    expect(await rulesIn(account, 'db')).toEqual(['out -1 -1 0.0.0.0/0']);
    expect(await rulesIn(account, 'web')).toEqual([
      'in -1 -1 0.0.0.0/0',
      'in tcp 22 10.0.0.0/8',
      expect.stringMatching(/^in tcp 80 sg-/),
      'out -1 -1 0.0.0.0/0',
      'out tcp 53 10.0.0.0/8',
    ]);

    ours.edit(
      'blueprint.yaml',
      port(22, inside),
      [port(21, inside), port(80, from('web')), port(22, inside)].join(),
    );
    expect(Object.values(await ours.actions())).toEqual(['create', 'create']);
    ours.edit(
      'blueprint.yaml',
      `${port(21, inside)},${port(80, from('web'))},${port(22, inside)}`,
      port(2222, inside),
    );
    expect(Object.values(await ours.actions())).toEqual(['update']);
    await ours.apply();
    const ingress = (await rulesIn(account, 'web')).filter((line) => line.startsWith('in tcp 22'));
    expect(ingress).toEqual(['in tcp 2222 10.0.0.0/8']);
  });

  it('wire a network by its relationships, and leave to a Tags node what it sets', async () => {
    const ours = project(
      vpc,
      ...wired,
      node('request', 'ec2.VpcPeeringRequest', '{}'),
      '\n  base: { type: cloudify.nodes.aws.ec2.BaseType }',
    );
    await ours.apply();
    const [subnets, tables, acls, peerings] = await Promise.all([
      listed<Tagged>(account, 'subnets'),
      listed(account, 'route_tables'),
      listed(account, 'network_acls'),
      listed(account, 'vpc_peering_connections'),
    ]);
    expect(subnets).toMatchObject([{ CidrBlock: '10.0.0.0/16' }]);
    expect(subnets[0]?.Tags).toEqual(
      expect.arrayContaining([
        { Key: 'Name', Value: 'shared' },
        { Key: 'kubernetes.io/role', Value: 'a' },
      ]),
    );
    const attached = [expect.objectContaining({ SubnetId: expect.stringMatching(/^subnet-/) })];
    const toGateway = expect.objectContaining({ GatewayId: expect.stringMatching(/^igw-/) });
    expect(tables).toContainEqual(
      expect.objectContaining({
        Associations: attached,
        Routes: expect.arrayContaining([toGateway]),
      }),
    );
    const entry = expect.objectContaining({ RuleNumber: 7, PortRange: { From: 1, To: 2 } });
    expect(acls).toMatchObject([
      { Associations: attached, Entries: expect.arrayContaining([entry]) },
    ]);
    expect(peerings).toMatchObject([{ Status: { Code: 'active' } }]);
    expect(await ours.actions()).toEqual({});
    await ours.must('destroy', '--yes');
    expect(await counted(account, 'vpcs', 'internet_gateways')).toEqual([0, 0]);
  });

  it('plan those that the provider is slow to make', async () => {
    const route = kwargs(`VpnConnectionId: ${id('vpn')}, DestinationCidrBlock: 10.8.0.0/16`);
    const ours = project(
      vpc,
      ...slow('StaticRoutesOnly: true, TunnelOptions: [{ PreSharedKey: shared_key_one }]'),
      node('route', 'ec2.VPNConnectionRoute', route, 'vpn'),
    );
    const shown = await ours.must('plan');
    expect(shown).toContain('aws_vpn_connection_route.route');
    expect(shown).toContain('aws_route53_record.record');
    expect(shown).not.toContain('shared_key_one');
  });

  it('let IPv6 out too where the VPC has it, and move a subnet to a zone that exists', async () => {
    const ours = project(
      node(
        'vpc',
        'ec2.Vpc',
        '{ CidrBlock: 10.0.0.0/16, kwargs: { AmazonProvidedIpv6CidrBlock: true } }',
      ),
      group('web'),
      node(
        'subnet',
        'ec2.Subnet',
        '{ AvailabilityZone: us-east-1z }, use_available_zones: true',
        'vpc',
      ),
    );
    await ours.apply();
    expect(await rulesIn(account, 'web')).toEqual(['out -1 -1 0.0.0.0/0', 'out -1 -1 ::/0']);
    expect(await listed(account, 'subnets')).toMatchObject([{ AvailabilityZone: 'us-east-1a' }]);
  });

  it.runIf(runsAllExamples)('refer to what exists, and leave it', async () => {
    const kinds = {
      vpc: 'ec2.Vpc',
      subnet: 'ec2.Subnet',
      gateway: 'ec2.InternetGateway',
      table: 'ec2.RouteTable',
      web: 'ec2.SecurityGroup',
      acl: 'ec2.NetworkACL',
      dhcp: 'ec2.DHCPOptions',
      peering: 'ec2.VpcPeering',
      customer: 'ec2.CustomerGateway',
      vpn_gateway: 'ec2.VPNGateway',
      zone: 'route53.HostedZone',
    };
    const outputs = `\noutputs: { ids: { value: { ${Object.keys(kinds)
      .map((name) => `${name}: ${id(name)}`)
      .join()} } } }`;
    const others = slow('').filter((text) => !/VPNConnection|RecordSet/.test(text));
    const maker = project(vpc, group('web'), ...wired, ...others, outputs);
    await maker.apply();
    const made = JSON.parse(await maker.output('ids')) as Record<string, string>;
    const required: Record<string, string> = {
      vpc: '{ CidrBlock: x }',
      web: '{ GroupName: x, Description: x }',
    };
    const references = Object.entries(kinds).map(([name, type]) =>
      node(
        name,
        type,
        `${required[name] ?? '{}'}, use_external_resource: true, resource_id: ${made[name]}`,
        ...(name.endsWith('gateway') ? ['vpc'] : []),
      ),
    );
    const ours = project(...references, outputs);
    await ours.apply();
    expect(JSON.parse(await ours.output('ids'))).toEqual(made);
    await ours.must('destroy', '--yes');
    expect(await maker.actions()).toEqual({});
  });

  it('refuse a task that a type derived from the base binds', async () => {
    const task = 'aws.cloudify_aws.ec2.resources.vpc.create';
    const ours = project(
      `\n  base: { type: cloudify.nodes.aws.ec2.BaseType, interfaces: { cloudify.interfaces.lifecycle: { create: ${task} } } }`,
    );
    const { blueprints } = await ours.json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([{ reasons: [expect.stringContaining(task)] }]);
  });

  it('refuse a lasting change to what the blueprint does not own', async () => {
    const external = (name: string, type: string, ...targets: string[]): string =>
      node(name, type, `{}, use_external_resource: true, resource_id: ${name}-1`, ...targets);
    const ours = project(
      external('subnet', 'ec2.Subnet'),
      external('rtb', 'ec2.RouteTable', 'subnet'),
    );
    const { blueprints } = await ours.json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([{ reasons: [expect.stringContaining('does not own')] }]);
  });
});
