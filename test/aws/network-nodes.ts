const on = (...targets: string[]): string =>
  `[${targets.map((it) => `{ type: cloudify.relationships.depends_on, target: ${it} }`).join(', ')}]`;
export const id = (node: string): string => `{ get_attribute: [${node}, aws_resource_id] }`;
export const node = (name: string, type: string, request: string, ...targets: string[]): string => `
  ${name}:
    type: cloudify.nodes.aws.${type}
    properties: { resource_config: ${request} }
    relationships: ${on(...targets)}`;
export const kwargs = (members: string): string => `{ kwargs: { ${members} } }`;
export const vpc = node('vpc', 'ec2.Vpc', '{ CidrBlock: 10.0.0.0/16 }');
export const group = (name: string): string =>
  node(name, 'ec2.SecurityGroup', `{ GroupName: ${name}, Description: d }`, 'vpc');
export const port = (number: number, peers: string): string =>
  `{ IpProtocol: tcp, FromPort: ${number}, ToPort: ${number}, ${peers} }`;
export const inside = 'IpRanges: [{ CidrIp: 10.0.0.0/8 }]';
export const from = (name: string): string => `UserIdGroupPairs: [{ GroupId: ${id(name)} }]`;
export const rules = (name: string, type: string, ...permissions: string[]): string =>
  node(
    name,
    `ec2.SecurityGroupRule${type}`,
    `{ IpPermissions: [${permissions.join(', ')}], kwargs: { GroupId: ${id('web')} } }`,
    'web',
    'db',
  );

const tags = 'Tags: [{ Key: Name, Value: shared }, { Key: kubernetes.io/role, Value: a }]';

/** Nodes for `vpc` that moto makes at once. */
export const wired = [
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
];

const record =
  'Action: UPSERT, ResourceRecordSet: { Name: a.example.com, Type: TXT, TTL: 60, ResourceRecords: [{ Value: \'"x"\' }] }';
const ends = `Type: ipsec.1, VpnGatewayId: ${id('vpn_gateway')}, CustomerGatewayId: ${id('customer')}`;

/** Nodes for `vpc` that the provider waits for. `options` are those of the VPN connection. */
export const slow = (options: string): string[] => [
  node('vpn_gateway', 'ec2.VPNGateway', kwargs('Type: ipsec.1'), 'vpc'),
  node('customer', 'ec2.CustomerGateway', kwargs('Type: ipsec.1, PublicIp: 203.0.113.7')),
  node(
    'vpn',
    'ec2.VPNConnection',
    kwargs(`${ends}, Options: { ${options} }`),
    'vpn_gateway',
    'customer',
  ),
  node('zone', 'route53.HostedZone', kwargs('Name: example.com'), 'vpc'),
  node('record', 'route53.RecordSet', kwargs(record), 'zone'),
];
