import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeOnAws, hasExamples, region, roundTrip, runsAllExamples } from './account.js';
import { counted, listed, recordsIn, rulesIn } from './network-census.js';

const inputs = { aws_region_name: region };

describeOnAws(
  "the plugin's network examples",
  (account) => {
    const newVpc = async (): Promise<string> => {
      const request = { CidrBlock: '10.9.0.0/16' };
      return (await account.call<{ Vpc: { VpcId: string } }>('ec2', 'create_vpc', request)).Vpc
        .VpcId;
    };

    it.runIf(hasExamples)('applies security-group-feature-demo', async () => {
      const vpc = await newVpc();
      const ours = account.example('security-group-feature-demo/blueprint.yaml', {
        ...inputs,
        vpc,
      });
      expect(await roundTrip(ours, () => rulesIn(account, 'security_group0'))).toEqual([
        'in icmp -1 0.0.0.0/0',
        expect.stringMatching(/^in icmp -1 sg-/),
        'out -1 -1 0.0.0.0/0',
      ]);
    });

    it.runIf(runsAllExamples)('applies ec2-vpc-feature-demo/acl.yaml', async () => {
      const ours = account.example('ec2-vpc-feature-demo/acl.yaml', inputs);
      const look = () => Promise.all([listed(account, 'network_acls'), counted(account, 'vpcs')]);
      expect(await roundTrip(ours, look)).toMatchObject([[{ Associations: [{}, {}] }], [1]]);
    });

    it.runIf(runsAllExamples)('applies natgateway-feature-demo', async () => {
      const ours = account.example('natgateway-feature-demo/blueprint.yaml');
      const look = () =>
        Promise.all([listed(account, 'nat_gateways'), counted(account, 'vpcs', 'addresses')]);
      expect(await roundTrip(ours, look)).toMatchObject([
        [{ ConnectivityType: 'private' }],
        [1, 1],
      ]);
    });

    it.runIf(runsAllExamples)('applies route53-feature-demo', async () => {
      const ours = account.example('route53-feature-demo/blueprint.yaml', {
        availability_zone: `${region}a`,
      });
      expect(await roundTrip(ours, () => recordsIn(account))).toEqual([
        expect.stringMatching(/^dev\.getcloudify\.org\. TXT "10\.0\.0\.\d+"$/),
        'staging.getcloudify.org. TXT "Created using Cloudify"',
      ]);
    });

    it.runIf(runsAllExamples)(
      'applies, but cannot destroy, ec2-transit-gateway-feature-demo',
      async () => {
        const ours = account.example('ec2-transit-gateway-feature-demo/blueprint.yaml');
        const look = () =>
          counted(account, 'transit_gateways', 'transit_gateway_vpc_attachments', 'vpcs');
        await ours.apply();
        expect(await look()).toEqual([1, 2, 2]);
        // moto reports no attachment for a route, nor the "deleted" state of one that the provider waits for.
        const changed = Object.keys(await ours.actions());
        expect(
          changed.filter((address) => !address.startsWith('aws_ec2_transit_gateway_route.')),
        ).toEqual([]);
      },
    );

    it.runIf(runsAllExamples).each([
      ['blueprint.yaml', 'aws_vpn_connection_route.vpn_connection_route_vpc_accepter'],
      ['ipv6.yaml', 'aws_subnet.public_subnet'],
    ])('plans ec2-vpc-feature-demo/%s', async (file, address) => {
      const ours = account.example(`ec2-vpc-feature-demo/${file}`, inputs);
      expect(await ours.actions()).toMatchObject({ [address]: 'create' });
    });
  },
  { images: join(import.meta.dirname, 'images.json') },
);
