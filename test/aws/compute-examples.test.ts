import { join } from 'node:path';
import { expect, it } from 'vitest';
import { motoImage } from '../support/moto.mjs';
import { describeOnAws, hasExamples, region, roundTrip, runsAllExamples } from './account.js';

const zone = { availability_zone: `${region}a` };

describeOnAws(
  "the plugin's examples of machines",
  (account) => {
    const all = async (operation: string, key: string): Promise<object[]> =>
      (await account.call<Record<string, object[]>>('ec2', operation))[key] ?? [];

    it.runIf(hasExamples)('make a key pair', async () => {
      const ours = account.example('ec2-keys-feature-demo/blueprint.yaml');
      expect(await roundTrip(ours, () => all('describe_key_pairs', 'KeyPairs'))).toMatchObject([
        { KeyName: expect.stringMatching(/^mykey[a-z\d]{6}$/) },
      ]);
    });

    it.runIf(runsAllExamples)('make a volume', async () => {
      const ours = account.example('ebs-feature-demo/blueprint.yaml');
      expect(await roundTrip(ours, () => all('describe_volumes', 'Volumes'))).toMatchObject([
        { Size: 6, Tags: expect.arrayContaining([{ Key: 'First', Value: 'First Volume' }]) },
      ]);
    });

    it.runIf(runsAllExamples)('find an image', async () => {
      const ours = account.example('ec2-image-feature-demo/blueprint.yaml', {
        aws_region_name: region,
      });
      await roundTrip(ours, () => all('describe_images', 'Images'));
      await ours.apply();
      expect(ours.storedText()).toContain(motoImage);
    });

    it.runIf(runsAllExamples)('leave an address that exists', async () => {
      const { PublicIp } = await account.call<{ PublicIp: string }>('ec2', 'allocate_address');
      const ours = account.example('ec2-instance-feature-demo/elastic-ip.yaml', {
        aws_access_key_id: 'made-up',
        aws_secret_access_key: 'made-up-too',
        ec2_region_name: region,
        ec2_region_endpoint: 'unused',
        existing_ip: PublicIp,
      });
      expect(await roundTrip(ours, () => all('describe_addresses', 'Addresses'))).toMatchObject([
        { PublicIp },
      ]);
    });

    // moto keeps a primary interface attached to a terminated machine, so these cannot be destroyed.
    it.runIf(runsAllExamples).each([
      ['ebs-feature-demo/ebs-to-ec2-instance.yaml', zone, 'aws_volume_attachment.ebs_volume'],
      ['ec2-create-image-feature-demo/blueprint.yaml', {}, 'aws_ami_from_instance.ami_to_create'],
    ])('apply %s', async (path, inputs, address) => {
      const ours = account.example(path, inputs);
      await ours.apply();
      expect(await ours.addresses()).toContain(address);
      expect(await ours.actions()).toEqual({});
    });

    it.runIf(runsAllExamples).each([
      [
        'ec2-spot-fleet-request/blueprint.yaml',
        { key_name: 'door' },
        'aws_spot_fleet_request.fleet',
      ],
      [
        'ec2-spot-fleet-request/instance.yaml',
        { key_name: 'door' },
        'aws_spot_fleet_request.fleet',
      ],
      ['ec2-spot-instances-feature-demo/blueprint.yaml', {}, 'aws_spot_instance_request.vm'],
    ])('plan %s', async (path, inputs, address) => {
      expect(await account.example(path, inputs).actions()).toMatchObject({ [address]: 'create' });
    });
  },
  { images: join(import.meta.dirname, 'images.json') },
);
