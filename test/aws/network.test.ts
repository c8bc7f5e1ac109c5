import { expect, it } from 'vitest';
import { describeOnAws } from './account.js';
import { counted, listed, rulesIn } from './network-census.js';

const on = (...targets: string[]): string =>
  `[${targets.map((it) => `{ type: cloudify.relationships.depends_on, target: ${it} }`).join(', ')}]`;
const id = (node: string): string => `{ get_attribute: [${node}, aws_resource_id] }`;
const node = (name: string, type: string, request: string, ...targets: string[]): string => `
  ${name}:
    type: cloudify.nodes.aws.${type}
    properties: { resource_config: ${request} }
    relationships: ${on(...targets)}`;
const kwargs = (members: string): string => `{ kwargs: { ${members} } }`;
const vpc = node('vpc', 'ec2.Vpc', '{ CidrBlock: 10.0.0.0/16 }');
const group = (name: string): string =>
  node(name, 'ec2.SecurityGroup', `{ GroupName: ${name}, Description: d }`, 'vpc');
const port = (number: number, peers: string): string =>
  `{ IpProtocol: tcp, FromPort: ${number}, ToPort: ${number}, ${peers} }`;
const inside = 'IpRanges: [{ CidrIp: 10.0.0.0/8 }]';
const from = (name: string): string => `UserIdGroupPairs: [{ GroupId: ${id(name)} }]`;
const rules = (name: string, type: string, ...permissions: string[]): string =>
  node(
    name,
    `ec2.SecurityGroupRule${type}`,
    `{ IpPermissions: [${permissions.join(', ')}], kwargs: { GroupId: ${id('web')} } }`,
    'web',
    'db',
  );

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
      rules('in', 'Ingress', port(22, inside), port(80, from('db'))),
      rules('out', 'Egress', everything, port(53, inside)),
    );
    await ours.apply();
    expect(await rulesIn(account, 'db')).toEqual(['out -1 -1 0.0.0.0/0']);
    expect(await rulesIn(account, 'web')).toEqual([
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
    const tags = 'Tags: [{ Key: Name, Value: shared }, { Key: kubernetes.io/role, Value: a }]';
    const ours = project(
      vpc,
      node('subnet', 'ec2.Subnet', '{}', 'vpc'),
      node('gateway', 'ec2.InternetGateway', '{}', 'vpc'),
      node('table', 'ec2.RouteTable', '{}', 'vpc', 'subnet'),
      node('route', 'ec2.Route', kwargs('DestinationCidrBlock: 0.0.0.0/0'), 'table', 'gateway'),
      node('acl', 'ec2.NetworkACL', '{}', 'vpc', 'subnet'),
      node(
        'entry',
        'ec2.NetworkAclEntry',
        kwargs(
          "RuleNumber: 7, Protocol: '6', RuleAction: deny, Egress: false, CidrBlock: 10.1.0.0/16, PortRange: { From: 1, To: 2 }",
        ),
        'acl',
      ),
      node(
        'dhcp',
        'ec2.DHCPOptions',
        kwargs('DhcpConfigurations: [{ Key: domain-name, Values: [example.com] }]'),
        'vpc',
      ),
      node('other', 'ec2.Vpc', '{ CidrBlock: 10.1.0.0/16 }'),
      node(
        'peering',
        'ec2.VpcPeering',
        kwargs(`VpcId: ${id('vpc')}, PeerVpcId: ${id('other')}`),
        'vpc',
        'other',
      ),
      node(
        'accept',
        'ec2.VpcPeeringAcceptRequest',
        kwargs(`VpcPeeringConnectionId: ${id('peering')}`),
        'peering',
      ),
      node('tags', 'ec2.Tags', kwargs(tags), 'subnet'),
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
    const record =
      'Action: UPSERT, ResourceRecordSet: { Name: a.example.com, Type: TXT, TTL: 60, ResourceRecords: [{ Value: \'"x"\' }] }';
    const tunnels = 'TunnelOptions: [{ PreSharedKey: shared_key_one }]';
    const ours = project(
      vpc,
      node('gateway', 'ec2.VPNGateway', kwargs('Type: ipsec.1'), 'vpc'),
      node('customer', 'ec2.CustomerGateway', kwargs('Type: ipsec.1, PublicIp: 203.0.113.7')),
      node(
        'vpn',
        'ec2.VPNConnection',
        kwargs(
          `Type: ipsec.1, VpnGatewayId: ${id('gateway')}, CustomerGatewayId: ${id('customer')}, Options: { StaticRoutesOnly: true, ${tunnels} }`,
        ),
        'gateway',
        'customer',
      ),
      node(
        'route',
        'ec2.VPNConnectionRoute',
        kwargs(`VpnConnectionId: ${id('vpn')}, DestinationCidrBlock: 10.8.0.0/16`),
        'vpn',
      ),
      node('zone', 'route53.HostedZone', kwargs('Name: example.com'), 'vpc'),
      node('record', 'route53.RecordSet', kwargs(record), 'zone'),
    );
    const shown = await ours.must('plan');
    expect(shown).toContain('aws_vpn_connection_route.route');
    expect(shown).toContain('aws_route53_record.record');
    expect(shown).not.toContain('shared_key_one');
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
