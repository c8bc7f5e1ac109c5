import { createPublicKey } from 'node:crypto';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { exported, reply } from '../support/cloudify-export.js';
import { motoImage } from '../support/moto.mjs';
import { actionsIn } from '../support/project.js';
import { describeWith } from '../support/programs.js';
import { newHost, onHost } from '../ssh/setting.js';
import { describeOnAws, roundTrip, runsAllExamples, type Account } from './account.js';

interface Machine {
  InstanceId: string;
  InstanceType: string;
  State: { Name: string };
  KeyName?: string;
  PrivateIpAddress: string;
  Tags: { Key: string; Value: string }[];
  NetworkInterfaces: { NetworkInterfaceId: string; Attachment: { DeviceIndex: number } }[];
}

async function machines(account: Account): Promise<Machine[]> {
  const { Reservations } = await account.call<{ Reservations: { Instances: Machine[] }[] }>(
    'ec2',
    'describe_instances',
  );
  return Reservations.flatMap((it) => it.Instances).filter((it) => it.State.Name !== 'terminated');
}

const ec2 = 'cloudify.nodes.aws.ec2';
const on = (...targets: string[]): string =>
  `relationships: [${targets.map((it) => `{ type: cloudify.relationships.depends_on, target: ${it} }`).join()}]`;
const output = (name: string, path: string): string =>
  `  ${name}: { value: { get_attribute: [${path}] } }`;

const vm = (kwargs = '', more = ''): string => `
  vm:
    type: ${ec2}.Instances
    properties:
      resource_config: { ImageId: ${motoImage}, InstanceType: t2.micro, kwargs: { ${kwargs} } }
      Tags: [{ Key: Stage, Value: one }]
${more}`;

describeOnAws(
  "AWS's machines",
  (account) => {
    it.runIf(runsAllExamples)(
      'launch with a key, user data and disks, and change in place',
      async () => {
        const request = `KeyName: { get_attribute: [key, aws_resource_id] }, UserData: { a: 1 },
        BlockDeviceMappings: [{ DeviceName: /dev/sda1, Ebs: { VolumeSize: 21 } }, { DeviceName: /dev/sdf, Ebs: { VolumeSize: 3 } }]`;
        const ours = account.withNodes(`
node_templates:${vm(request)}
  key:
    type: ${ec2}.Keypair
    properties: { store_in_runtime_properties: true, create_secret: true, resource_config: { KeyName: door } }
  disk:
    type: ${ec2}.EBSVolume
    properties: { device_name: /dev/sdh, resource_config: { AvailabilityZone: us-east-1a, Size: 6 } }
    relationships: [{ type: cloudify.relationships.aws.ebs.attachment.connected_to, target: vm }]
  spare: { type: ${ec2}.EBSVolume, properties: { resource_config: { AvailabilityZone: us-east-1a, Size: 7 } } }
  link:
    type: ${ec2}.EBSAttachment
    properties:
      resource_config:
        kwargs: { Device: /dev/sdi, InstanceId: { get_attribute: [vm, aws_resource_id] }, VolumeId: { get_attribute: [spare, aws_resource_id] } }
outputs:
${output('ip', 'vm, ip')}
${output('key', 'key, create_response, KeyMaterial')}
  secret: { value: { get_secret: door } }`);
        await ours.apply();
        const [machine] = await machines(account);
        expect(machine).toMatchObject({
          KeyName: 'door',
          PrivateIpAddress: await ours.output('ip'),
        });
        const data = { InstanceId: machine?.InstanceId, Attribute: 'userData' };
        expect(await account.call('ec2', 'describe_instance_attribute', data)).toMatchObject({
          UserData: { Value: btoa('{"a": 1}') },
        });
        const { Volumes } = await account.call<{
          Volumes: { Size: number; Attachments: { Device: string }[] }[];
        }>('ec2', 'describe_volumes');
        expect(
          Object.fromEntries(Volumes.map((it) => [it.Attachments[0]?.Device, it.Size])),
        ).toEqual({
          '/dev/sda1': 21,
          '/dev/sdf': 3,
          '/dev/sdh': 6,
          '/dev/sdi': 7,
        });
        const key = await ours.output('key');
        expect(createPublicKey(key).asymmetricKeyType).toBe('rsa');
        expect(await ours.output('secret')).toBe(key);
        expect(ours.storedText()).not.toContain(key.split('\n')[3]);
        expect(await ours.actions()).toEqual({});

        ours.edit('blueprint.yaml', 't2.micro', 't2.large');
        expect(await ours.actions()).toEqual({ 'aws_instance.vm': 'update' });
        ours.edit('blueprint.yaml', '{ a: 1 }', '{ a: 2 }');
        expect(await ours.actions()).toMatchObject({ 'aws_instance.vm': 'delete,create' });
        await ours.must('destroy', '--yes');
        expect(await machines(account)).toEqual([]);
        expect(await account.call('ec2', 'describe_key_pairs')).toMatchObject({ KeyPairs: [] });
      },
    );

    it.runIf(runsAllExamples)(
      'take their interfaces in order, and the address of the first',
      async () => {
        const { Subnets } = await account.call<{ Subnets: { SubnetId: string }[] }>(
          'ec2',
          'describe_subnets',
        );
        const nic = `{ type: ${ec2}.Interface, properties: { resource_config: { kwargs: { SubnetId: ${Subnets[0]?.SubnetId} } } } }`;
        const request =
          'NetworkInterfaces: [{ NetworkInterfaceId: { get_attribute: [front, aws_resource_id] }, DeviceIndex: 0 }]';
        const ours = account.withNodes(`
node_templates:${vm(request, `      use_public_ip: true\n    ${on('back', 'front', 'address')}`)}
  front: ${nic}
  back: ${nic}
  address: { type: ${ec2}.ElasticIP, ${on('front')} }
outputs:
${output('ip', 'vm, ip')}
${output('front', 'front, aws_resource_id')}`);
        await ours.apply();
        const front = await ours.output('front');
        expect(await account.call('ec2', 'describe_addresses')).toMatchObject({
          Addresses: [{ PublicIp: await ours.output('ip'), NetworkInterfaceId: front }],
        });
        const [machine] = await machines(account);
        const cards = machine?.NetworkInterfaces.map((it) => [
          it.Attachment.DeviceIndex,
          it.NetworkInterfaceId === front,
        ]);
        expect(cards).toEqual([
          [0, true],
          [1, false],
        ]);
        ours.edit('blueprint.yaml', 't2.micro', 't2.large');
        const plan = await ours.plan();
        expect(actionsIn(plan.resource_changes)).toEqual({ 'aws_instance.vm': 'update' });
        expect(plan.planned_values.outputs['ip']?.value).toBe(await ours.output('ip'));
      },
    );

    describeWith(['remote'], 'as hosts', () => {
      it('run scripts at their ip, and keep them through a new type or tag', async () => {
        const host = await newHost();
        const login = JSON.stringify({
          user: host.user,
          port: host.port,
          key: host.key.privateKey,
        });
        const ours = account.withNodes(
          `
outputs:
${output('ip', 'vm, ip')}
node_templates:${vm(`PrivateIpAddress: ${host.host}`, `      agent_config: ${login}`)}`,
          { 'log.sh': 'echo ran >> log' },
        );
        await ours.apply();
        expect(await ours.output('ip')).toBe(host.host);
        ours.write(
          'blueprint.yaml',
          `${ours.read('blueprint.yaml')}
  app:
    type: cloudify.nodes.Root
    relationships: [{ type: cloudify.relationships.contained_in, target: vm }]
    interfaces: { cloudify.interfaces.lifecycle: { create: log.sh } }`,
        );
        await ours.apply();
        expect(onHost(host, 'log')).toBe('ran\n');
        ours.edit('blueprint.yaml', 't2.micro', 't2.large');
        ours.edit('blueprint.yaml', 'Value: one', 'Value: two');
        expect(await ours.actions()).toEqual({ 'aws_instance.vm': 'update' });
        // Another machine at the same address has nothing installed.
        ours.edit('blueprint.yaml', 'PrivateIpAddress:', 'UserData: new, PrivateIpAddress:');
        expect(Object.values(await ours.actions())).toEqual(['delete,create', 'delete,create']);
      });
    });

    it('keep the image that was found until it is replaced', async () => {
      const publish = async (Name: string): Promise<string> =>
        (await account.call<{ ImageId: string }>('ec2', 'register_image', { Name })).ImageId;
      const first = await publish('web-1');
      const ours = account.withNodes(`
node_templates:
  image:
    type: ${ec2}.Image
    properties: { resource_config: { kwargs: { Filters: [{ Name: name, Values: [web-*] }, { Name: owner-id, Values: [123456789012] }] } } }
outputs:
${output('id', 'image, aws_resource_id')}`);
      await ours.apply();
      const second = await publish('web-2');
      await ours.apply();
      expect(await ours.output('id')).toBe(first);
      await ours.apply('--replace', 'image');
      expect(await ours.output('id')).toBe(second);
    });

    it.runIf(runsAllExamples)('come in numbers, and can be imaged and referred to', async () => {
      const ours = account.withNodes(`
node_templates:${vm('MaxCount: 2', '    capabilities: { scalable: { properties: { default_instances: 2 } } }')}`);
      const found = await roundTrip(ours, () => machines(account));
      const names = found.map(({ Tags }) => Tags.find(({ Key }) => Key === 'Name')?.Value);
      expect([names.length, new Set(names).size]).toEqual([4, 2]);

      const request = { ImageId: motoImage, MinCount: 1, MaxCount: 1 };
      const {
        Instances: [theirs],
      } = await account.call<{ Instances: Machine[] }>('ec2', 'run_instances', request);
      const other = account.withNodes(`
node_templates:
  vm: { type: ${ec2}.Instances, properties: { use_external_resource: true, resource_id: ${theirs?.InstanceId} } }
  copy: { type: ${ec2}.Image, properties: { use_external_resource: false, resource_config: { Name: copy } }, ${on('vm')} }`);
      const images = await roundTrip(other, async () => {
        const { Images } = await account.call<{ Images: { Name: string }[] }>(
          'ec2',
          'describe_images',
          { Owners: ['self'] },
        );
        return Images.map(({ Name }) => Name);
      });
      expect(images).toEqual(['copy']);
      expect(await machines(account)).toHaveLength(1);
    });

    it.runIf(runsAllExamples)('keep their keys when adopted', async () => {
      const create = (KeyName: string): Promise<{ KeyMaterial: string }> =>
        account.call('ec2', 'create_key_pair', { KeyName });
      const [shown, kept] = [await create('shown'), await create('kept')];
      const instances = [
        exported('shown_abc123', { aws_resource_id: 'shown', create_response: shown }),
        exported('kept_abc123', { aws_resource_id: 'kept' }),
      ];
      const ours = account.withNodes(
        `
node_templates:
  shown: { type: ${ec2}.Keypair, properties: { store_in_runtime_properties: true, resource_config: { KeyName: shown } } }
  kept: { type: ${ec2}.Keypair, properties: { create_secret: true, resource_config: { KeyName: kept } } }
outputs:
${output('shown', 'shown, create_response, KeyMaterial')}
  kept: { value: { get_secret: kept } }`,
        { 'export.json': reply(instances) },
      );
      expect(await ours.feed(kept.KeyMaterial, 'secrets', 'set', 'kept')).toMatchObject({
        code: 0,
      });
      const said = await ours.must('adopt', 'export.json');
      expect(await ours.actions()).toEqual({});
      await ours.apply();
      expect((await ours.output('shown')).trim()).toBe(shown.KeyMaterial.trim());
      expect((await ours.output('kept')).trim()).toBe(kept.KeyMaterial.trim());
      expect(said + ours.storedText()).not.toContain(shown.KeyMaterial.split('\n')[3]);
    });

    it.runIf(runsAllExamples)('leave no interface or address behind', async () => {
      const { Subnets } = await account.call<{ Subnets: { SubnetId: string }[] }>(
        'ec2',
        'describe_subnets',
        { Filters: [{ Name: 'cidr-block', Values: ['172.31.0.0/20'] }] },
      );
      const ours = account.withNodes(`
node_templates:
  nic:
    type: ${ec2}.Interface
    properties: { resource_config: { kwargs: { SubnetId: ${Subnets[0]?.SubnetId}, PrivateIpAddress: 172.31.0.9 } } }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { inputs: { modify_network_interface_attribute_args: { SourceDestCheck: { Value: false } } } }
  address: { type: ${ec2}.ElasticIP, ${on('nic')} }`);
      const look = async (): Promise<unknown[]> => [
        (await account.call<{ Addresses: object[] }>('ec2', 'describe_addresses')).Addresses,
        (await account.call<{ NetworkInterfaces: object[] }>('ec2', 'describe_network_interfaces'))
          .NetworkInterfaces,
      ];
      expect(await roundTrip(ours, look)).toMatchObject([
        [{ NetworkInterfaceId: expect.stringMatching(/^eni-/) }],
        [{ PrivateIpAddress: '172.31.0.9', SourceDestCheck: false }],
      ]);
    });

    it('are planned on the spot market, and with disks of an image that is yet to be made', async () => {
      const disks = 'BlockDeviceMappings: [{ DeviceName: /dev/sda1, Ebs: { VolumeSize: 21 } }]';
      const machine = `{ ImageId: ${motoImage}, InstanceType: t2.micro, ${disks} }`;
      const fleet = `{ IamFleetRole: 'arn:aws:iam::123456789012:role/fleet', TargetCapacity: 2, LaunchSpecifications: [${machine}] }`;
      const ours = account.withNodes(`
node_templates:${vm()}
  copy: { type: ${ec2}.Image, properties: { use_external_resource: false, resource_config: { Name: copy } }, ${on('vm')} }
  clone:
    type: ${ec2}.Instances
    properties: { resource_config: { ImageId: { get_attribute: [copy, aws_resource_id] }, InstanceType: t2.micro, kwargs: { ${disks} } } }
  one: { type: ${ec2}.SpotInstances, properties: { resource_config: { kwargs: { LaunchSpecification: ${machine} } } } }
  many: { type: ${ec2}.SpotFleetRequest, properties: { resource_config: { kwargs: { SpotFleetRequestConfig: ${fleet} } } } }
  their_one: { type: ${ec2}.SpotInstances, properties: { use_external_resource: true, resource_id: sir-1 } }
  their_many: { type: ${ec2}.SpotFleetRequest, properties: { use_external_resource: true, resource_id: sfr-1 } }`);
      const { resource_changes } = await ours.plan();
      const root = { root_block_device: [{ volume_size: 21 }] };
      expect(
        Object.fromEntries(resource_changes.map((it) => [it.address, it.change.after])),
      ).toMatchObject({
        'aws_instance.clone': { instance_type: 't2.micro' },
        'aws_spot_instance_request.one': { spot_type: 'one-time', ...root },
        'aws_spot_fleet_request.many': {
          terminate_instances_on_delete: 'true',
          launch_specification: [root],
        },
      });
    });

    it.each([
      [vm('', '      use_password: true'), 'use_password is not supported.'],
      [vm('KernelId: aki-1'), 'resource_config.kwargs.KernelId has no mapping.'],
      [
        `\n  ip: { type: ${ec2}.ElasticIP, properties: { use_unassociated_addresses: true } }`,
        'use_unassociated_addresses is not supported.',
      ],
    ])('are refused where the effect cannot be had: %#', async (nodes, reason) => {
      const ours = account.withNodes(`node_templates:${nodes}`);
      const { blueprints } = await ours.json<{ blueprints: object[] }>('audit', '.');
      expect(blueprints).toMatchObject([{ status: 'unsupported', reasons: [reason] }]);
    });
  },
  { images: join(import.meta.dirname, 'images.json') },
);
