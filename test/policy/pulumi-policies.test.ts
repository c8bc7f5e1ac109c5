import { expect, it } from 'vitest';
import { readForeign } from '../../src/formats/foreign.js';
import { conceal } from '../../src/model/secret.js';
import { unknown } from '../../src/model/value.js';
import {
  deployment,
  describeWithPulumi,
  housePack,
  packOf,
  resource,
  surveyOf,
  usePack,
} from './pulumi-setting.js';

describeWithPulumi('the policies of a pack', () => {
  it('advises on an unknown value at first, and denies if it is still unknown later', async () => {
    const pack = await usePack(housePack);
    const vague = deployment('web', { replicas: unknown });
    const reason = 'The policy could not run, because spec.replicas is not known yet.';
    const survey = surveyOf(vague, resource('local_file.notes', {}));
    expect((await pack.analyze(survey)).remarks).toMatchObject([{ level: 'advisory', reason }]);
    expect(await pack.analyze(survey, [vague])).toMatchObject({
      remarks: [{ level: 'mandatory', reason }],
      unseen: 0,
    });
    const known = deployment('web', { replicas: 3 });
    expect((await pack.analyze(surveyOf(known), [known])).remarks).toEqual([]);
  });

  it('asks once about each resource, a bounded number at a time', async () => {
    const pack = await usePack(
      packOf(`{ name: 'count', description: '', async validateResource(_, report) {
        const seen = (globalThis.seen ??= { calls: 0, busy: 0 });
        report(JSON.stringify([++seen.calls, ++seen.busy]) + '.');
        await new Promise((resolve) => setTimeout(resolve, 20));
        seen.busy--;
      } }`),
    );
    const resources = Array.from({ length: 60 }, (_, index) => deployment(`web${index}`, {}));
    for (const each of resources) pack.anticipate?.(each);
    const { remarks } = await pack.analyze(surveyOf(...resources));
    const counts = remarks.map(({ reason }) => JSON.parse(reason.slice(0, -1)) as [number, number]);
    expect(Math.max(...counts.map(([calls]) => calls))).toBe(60);
    expect(Math.max(...counts.map(([, busy]) => busy))).toBeLessThanOrEqual(16);
  });

  it('denies a resource that a remediation would change, and no other', async () => {
    const pack = await usePack(
      packOf(`{ name: 'encrypt', description: 'Volumes are encrypted', enforcementLevel: 'remediate',
        remediateResource({ props }) { props.encrypted = true; return props; } }`),
    );
    const others = { kms_key_id: conceal('key'), snapshot_id: unknown, iops: 3000 };
    const { remarks } = await pack.analyze(
      surveyOf(
        resource('aws_ebs_volume.plain', { ...others, encrypted: false }),
        resource('aws_ebs_volume.safe', { ...others, encrypted: true }),
      ),
    );
    const reason = 'Volumes are encrypted. Its remediation would change encrypted.';
    expect(remarks).toMatchObject([
      { address: 'aws_ebs_volume.plain', level: 'mandatory', reason },
    ]);
  });

  it('shows stack policies the dependencies, and maps their findings back', async () => {
    const pack = await usePack(
      packOf(`{ name: 'private', description: '', validateStack({ resources }, report) {
        report(resources.length + ' resources');
        for (const { propertyDependencies, props, urn } of resources) {
          const [vpc] = propertyDependencies.vpcId ?? [];
          if (vpc) report(vpc.props.cidrBlock + ' holds ' + props.cidrBlock, urn);
        }
      } }`),
    );
    const vpc = resource('aws_vpc.main', { cidr_block: '10.0.0.0/8' });
    const sourcesOf = () => [vpc.address];
    const subnet = resource(
      'aws_subnet.a',
      { vpc_id: unknown, cidr_block: '10.1.0.0/16' },
      { sourcesOf },
    );
    expect((await pack.analyze(surveyOf(vpc, subnet))).remarks).toMatchObject([
      { address: '', reason: '2 resources.' },
      { address: 'aws_subnet.a', level: 'mandatory', reason: '10.0.0.0/8 holds 10.1.0.0/16.' },
    ]);

    const vague = resource('aws_subnet.a', { vpc_id: 'v', cidr_block: unknown }, { sourcesOf });
    const { remarks } = await pack.analyze(surveyOf(vpc, vague), [vpc, vague]);
    expect(remarks.slice(1)).toMatchObject([
      { address: 'aws_vpc.main', level: 'advisory' },
      { address: 'aws_subnet.a', level: 'mandatory' },
    ]);
  });

  it('shows a Pulumi state as it is', async () => {
    const pack = await usePack(
      packOf(`{ name: 'inputs', description: '', validateResource({ props, opts, provider }, report) {
          if (provider) report(JSON.stringify({ props, opts, region: provider.props.region }) + '.');
        } },
        { name: 'outputs', description: '', validateStack({ resources: [, , bucket] }, report) {
          const { props, parent, dependencies } = bucket;
          report(JSON.stringify([props, parent.name, dependencies[0].name]) + '.', bucket.urn);
        } }`),
    );
    const urn = (type: string, name: string) => `urn:pulumi:dev::shop::${type}::${name}`;
    const entry = (type: string, name: string) => ({ type, urn: urn(type, name) });
    const root = entry('pulumi:pulumi:Stack', 'shop-dev');
    const provider = { ...entry('pulumi:providers:aws', 'eu'), inputs: { region: 'eu-west-1' } };
    const special = '4dabf18193072939515e22adb298388d';
    const bucket = {
      ...entry('aws:s3/bucket:Bucket', 'logs'),
      inputs: {
        __defaults: [],
        policy: { [special]: '1b47061264138c4ac30d75fd1eb44270', plaintext: '"hush"' },
        owner: { [special]: '5cf8f73096256a8f31e491e813e4eb8e', urn: provider.urn, id: 'eu-id' },
      },
      outputs: { __meta: '{}', arn: 'arn:logs' },
      provider: `${provider.urn}::id`,
      parent: root.urn,
      dependencies: [provider.urn],
      protect: true,
      customTimeouts: { update: 1.5 },
    };
    const state = {
      version: 3,
      deployment: { resources: [root, provider, bucket, { ...bucket, delete: true }] },
    };
    const read = readForeign(JSON.stringify(state), 'state.json').resources;
    const entries = read.map((each) => resource(each.address, each.after, each));
    const { remarks, unseen } = await pack.analyze(surveyOf(...entries));

    expect(unseen).toBe(0);
    expect(remarks.map(({ address }) => address)).toEqual([bucket.urn, bucket.urn]);
    expect(remarks.map(({ reason }): unknown => JSON.parse(reason.slice(0, -1)))).toEqual([
      {
        props: { policy: 'hush', owner: 'eu-id' },
        region: 'eu-west-1',
        opts: {
          protect: true,
          parent: root.urn,
          ignoreChanges: [],
          aliases: [],
          additionalSecretOutputs: [],
          customTimeouts: { createSeconds: 0, updateSeconds: 1.5, deleteSeconds: 0 },
        },
      },
      [{ arn: 'arn:logs' }, 'shop-dev', 'eu'],
    ]);
  });
});
