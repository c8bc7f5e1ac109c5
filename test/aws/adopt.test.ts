import { expect, it } from 'vitest';
import { exported, reply } from '../support/cloudify-export.js';
import { describeOnAws, region, type Account } from './account.js';

const node = (
  name: string,
  type: string,
  properties: string,
  targets = '',
  link = 'depends_on',
): string => {
  const links = targets
    .split(' ')
    .filter(Boolean)
    .map((it) => `{type: cloudify.relationships.${link}, target: ${it}}`);
  return `  ${name}:
    type: cloudify.nodes.aws.ec2.${type}
    properties: {client_config: {region_name: ${region}}, ${properties}}
    relationships: [${links.join(', ')}]\n`;
};

const tagged = 'cloudify_tagging: true, Tags: [{Key: Team, Value: web}]';
const permissions = [22, 443].map((port) => ({
  IpProtocol: 'tcp',
  FromPort: port,
  ToPort: port,
  IpRanges: [{ CidrIp: '192.0.2.0/24' }],
}));
const userData = 'echo hello';

const stack = [
  'node_templates:\n',
  node('vpc', 'Vpc', `${tagged}, resource_config: {CidrBlock: 10.10.0.0/16}`),
  node(
    'subnet',
    'Subnet',
    `${tagged}, resource_config: {CidrBlock: 10.10.4.0/24, AvailabilityZone: ${region}b}`,
    'vpc',
  ),
  node('gateway', 'InternetGateway', tagged, 'vpc'),
  node('table', 'RouteTable', tagged, 'vpc subnet'),
  node(
    'route',
    'Route',
    'resource_config: {kwargs: {DestinationCidrBlock: 0.0.0.0/0}}',
    'table gateway',
  ),
  node(
    'group',
    'SecurityGroup',
    `${tagged}, resource_config: {GroupName: web, Description: Web}`,
    'vpc',
  ),
  node(
    'rules',
    'SecurityGroupRuleIngress',
    `resource_config: {IpPermissions: ${JSON.stringify(permissions)}}`,
    'group',
    'contained_in',
  ),
  node(
    'nic',
    'Interface',
    `${tagged}, resource_config: {kwargs: {Description: Front}}`,
    'group subnet',
  ),
  node('ip', 'ElasticIP', 'resource_config: {kwargs: {Domain: vpc}}', 'nic'),
  node(
    'image',
    'Image',
    `resource_config: {kwargs: {Filters: [{Name: name, Values: ['base-*']}, {Name: owner-id, Values: ['123456789012']}]}}`,
  ),
  node(
    'vm',
    'Instances',
    `${tagged}, agent_config: {install_method: none}, resource_config: {ImageId: {get_attribute: [image, aws_resource_id]}, InstanceType: t3.micro, kwargs: {UserData: ${userData}}}`,
    'image nic ip',
  ),
  'outputs:\n  address: {value: {get_attribute: [ip, aws_resource_id]}}\n',
].join('');

/** The first member of that name, at any depth. */
function pick(answer: unknown, name: string): string {
  const [, found] = new RegExp(`"${name}":"([^"]+)"`).exec(JSON.stringify(answer)) ?? [];
  if (found === undefined) throw new Error(`The answer has no ${name}.`);
  return found;
}

/** Makes the stack with the plugin's calls, and gives the runtime properties that it keeps. */
async function install(account: Account): Promise<Record<string, Record<string, unknown>>> {
  const ec2 = (operation: string, request = {}): Promise<unknown> =>
    account.call('ec2', operation, request);
  const make = async (
    name: string,
    operation: string,
    key: string,
    request = {},
  ): Promise<string> => {
    const id = pick(await ec2(operation, request), key);
    const tags = { CreatedBy: `acme-shop-${name}_c1`, Name: `${name}_${name}_c1`, Team: 'web' };
    await ec2('create_tags', {
      Resources: [id],
      Tags: Object.entries(tags).map(([Key, Value]) => ({ Key, Value })),
    });
    return id;
  };
  const VpcId = await make('vpc', 'create_vpc', 'VpcId', { CidrBlock: '10.10.0.0/16' });
  const SubnetId = await make('subnet', 'create_subnet', 'SubnetId', {
    VpcId,
    CidrBlock: '10.10.4.0/24',
    AvailabilityZone: `${region}b`,
  });
  const GatewayId = await make('gateway', 'create_internet_gateway', 'InternetGatewayId');
  await ec2('attach_internet_gateway', { VpcId, InternetGatewayId: GatewayId });
  const RouteTableId = await make('table', 'create_route_table', 'RouteTableId', { VpcId });
  await ec2('associate_route_table', { RouteTableId, SubnetId });
  await ec2('create_route', { RouteTableId, GatewayId, DestinationCidrBlock: '0.0.0.0/0' });
  const GroupId = await make('group', 'create_security_group', 'GroupId', {
    VpcId,
    GroupName: 'web',
    Description: 'Web',
  });
  await ec2('authorize_security_group_ingress', { GroupId, IpPermissions: permissions });
  const NetworkInterfaceId = await make('nic', 'create_network_interface', 'NetworkInterfaceId', {
    SubnetId,
    Groups: [GroupId],
    Description: 'Front',
  });
  const AllocationId = pick(await ec2('allocate_address', { Domain: 'vpc' }), 'AllocationId');
  const association = await ec2('associate_address', { AllocationId, NetworkInterfaceId });
  const ImageId = pick(
    await ec2('register_image', { Name: 'base-1', RootDeviceName: '/dev/sda1' }),
    'ImageId',
  );
  const InstanceId = await make('vm', 'run_instances', 'InstanceId', {
    ImageId,
    InstanceType: 't3.micro',
    MinCount: 1,
    MaxCount: 1,
    UserData: userData,
    NetworkInterfaces: [{ NetworkInterfaceId, DeviceIndex: 0 }],
  });
  await ec2('register_image', { Name: 'base-2', RootDeviceName: '/dev/sda1' });
  return {
    vpc: { aws_resource_id: VpcId },
    subnet: { aws_resource_id: SubnetId },
    gateway: { aws_resource_id: GatewayId },
    table: { aws_resource_id: RouteTableId },
    route: { routetable_id: RouteTableId, destination_cidr_block: '0.0.0.0/0' },
    group: { aws_resource_id: GroupId },
    rules: {},
    nic: { aws_resource_id: NetworkInterfaceId },
    ip: {
      aws_resource_id: pick(await ec2('describe_addresses'), 'PublicIp'),
      allocation_id: AllocationId,
      association_id: pick(association, 'AssociationId'),
    },
    image: { aws_resource_id: ImageId },
    vm: { aws_resource_id: InstanceId, aws_resource_ids: [InstanceId] },
  };
}

const kinds =
  'vpcs subnets internet_gateways route_tables security_groups network_interfaces addresses instances';

function survey(account: Account): Promise<object[]> {
  const describe = async (kind: string): Promise<object> => ({
    ...(await account.call<object>('ec2', `describe_${kind}`)),
    ResponseMetadata: null,
  });
  return Promise.all(kinds.split(' ').map(describe));
}

const exportOf = (made: Record<string, object>): string =>
  reply(Object.entries(made).map(([name, properties]) => exported(`${name}_c1`, properties)));

describeOnAws('adopt', (account) => {
  it('takes over a stack from VPC to instance, with an empty plan and no change', async () => {
    const made = await install(account);
    const before = await survey(account);
    const wrong = { ...made, gateway: {}, subnet: { aws_resource_id: 'subnet-0123456789abcdef0' } };
    const ours = account.withNodes(stack, {
      'export.json': exportOf(made),
      'wrong.json': exportOf(wrong),
    });

    const { stderr } = await ours.run('adopt', 'wrong.json');
    expect(stderr).toContain('aws_internet_gateway.gateway: Its runtime properties give no id');
    expect(stderr).toContain('No aws_subnet has the id');
    expect(await ours.addresses()).toEqual([]);

    const adopted = await ours.run('adopt', 'export.json');
    expect(adopted.stderr + adopted.stdout).toContain('The next plan is empty.');
    await ours.must('plan', '--detailed-exitcode');
    expect(await ours.output('address')).toBe(made['ip']?.['aws_resource_id']);
    expect(await survey(account)).toEqual(before);
    // The newer image matches, and waits to be asked for.
    expect(await ours.actions('--replace', 'image')).toMatchObject({
      'aws_instance.vm': 'delete,create',
    });
  }, 240_000);

  it('keeps the keys that AWS gives only once', async () => {
    const { KeyMaterial } = await account.call<{ KeyMaterial: string }>('ec2', 'create_key_pair', {
      KeyName: 'login',
    });
    await account.call('iam', 'create_user', { UserName: 'robot' });
    const access = await account.call('iam', 'create_access_key', { UserName: 'robot' });
    const SecretAccessKey = pick(access, 'SecretAccessKey');
    const client = `client_config: {region_name: ${region}}`;
    const ours = account.withNodes(
      `node_templates:
${node('pair', 'Keypair', 'create_secret: true, secret_name: login, resource_config: {KeyName: login}')}
  user: {type: cloudify.nodes.aws.iam.User, properties: {${client}, resource_config: {UserName: robot}}}
  access:
    type: cloudify.nodes.aws.iam.AccessKey
    relationships: [{type: cloudify.relationships.aws.iam.access_key.connected_to, target: user}]
outputs:
  private: {value: {get_secret: login}}
  secret: {value: {get_attribute: [access, SecretAccessKey]}}`,
      {
        'secrets.json': JSON.stringify([{ key: 'login', value: KeyMaterial }]),
        'export.json': exportOf({
          pair: { aws_resource_id: 'login' },
          user: { aws_resource_id: 'robot' },
          access: { aws_resource_id: pick(access, 'AccessKeyId'), SecretAccessKey },
        }),
      },
    );
    await ours.must('secrets', 'import', 'secrets.json');
    const { stdout, stderr } = await ours.run('adopt', 'export.json');
    expect(stderr + stdout).toContain('The next plan is empty.');
    expect(stderr).toContain('An import does not read public_key');
    expect([await ours.output('private'), await ours.output('secret')]).toEqual([
      KeyMaterial,
      SecretAccessKey,
    ]);
    expect(ours.storedText()).not.toContain(SecretAccessKey);
  }, 120_000);
});
