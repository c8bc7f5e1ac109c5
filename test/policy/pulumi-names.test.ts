import { describe, expect, it } from 'vitest';
import { conceal } from '../../src/model/secret.js';
import type { SurveyedResource } from '../../src/model/survey.js';
import { unknown } from '../../src/model/value.js';
import { BridgedTypes } from '../../src/policy/pulumi/bridged-types.js';
import { Gallery } from '../../src/policy/pulumi/gallery.js';
import type { Layout } from '../../src/policy/pulumi/layout.js';
import { markSecret, sentinels } from '../../src/policy/pulumi/wire-value.js';
import { describeWith } from '../support/programs.js';
import { useProvider } from '../support/provider-host.js';
import { resource } from './pulumi-setting.js';

const gallery = new Gallery({ project: 'shop', deployment: 'dev' });
const shown = (subject: SurveyedResource) => gallery.show(subject).exhibits[0];

describe('what a pack is shown', () => {
  it.each([
    ['aws_vpc', 'aws:ec2/vpc:Vpc'],
    ['aws_db_instance', 'aws:rds/instance:Instance'],
    ['aws_lb', 'aws:lb/loadBalancer:LoadBalancer'],
    ['aws_s3_object', 'aws:s3/bucketObjectv2:BucketObjectv2'],
    ['random_password', 'random:index/randomPassword:RandomPassword'],
    ['tls_private_key', 'tls:index/privateKey:PrivateKey'],
    ['google_storage_bucket', 'gcp:storage/bucket:Bucket'],
    ['azurerm_storage_account', 'azure:storage/account:Account'],
    ['openstack_compute_instance_v2', 'openstack:compute/instance:Instance'],
    ['docker_image', 'docker:index/remoteImage:RemoteImage'],
  ])('knows %s as %s', (type, token) => {
    expect(shown(resource(`${type}.it`, {}))?.type).toBe(token);
  });

  it('has the inputs that a program would pass, and outputs with what is computed', () => {
    const after = {
      id: unknown,
      arn: unknown,
      monitoring: unknown,
      key_name: null,
      vpc_security_group_ids: unknown,
      user_data: conceal('hush'),
      tags: { cost_centre: 'a' },
      root_block_device: [{ volume_size: 8, volume_id: unknown }],
      ebs_block_device: [{ device_name: 'sdb' }],
      ephemeral_block_device: [],
      launch_template: [],
    };
    const exhibit = shown(
      resource('aws_instance.web', after, {
        sourcesOf: ([key]) => (key === 'vpc_security_group_ids' ? ['aws_security_group.web'] : []),
      }),
    );
    const inputs = {
      vpcSecurityGroupIds: sentinels.list,
      userData: markSecret('hush'),
      tags: { cost_centre: 'a' },
      rootBlockDevice: { volumeSize: 8 },
      ebsBlockDevices: [{ deviceName: 'sdb' }],
    };
    expect(exhibit?.inputs).toEqual(inputs);
    expect(exhibit?.outputs).toEqual({
      ...inputs,
      id: sentinels.string,
      arn: sentinels.string,
      monitoring: sentinels.bool,
      rootBlockDevice: { volumeSize: 8, volumeId: sentinels.string },
      ephemeralBlockDevices: [],
    });
  });

  it.each([
    ['a type with no token', resource('acme_widget.it', {})],
    ['a type with no schema or outline', resource('aws_glue_job.it', {})],
    ['a block that the outline lacks', resource('aws_vpc.it', { novelty: [{ a_b: 1 }] })],
    ['two items in the place of one', resource('aws_s3_bucket.it', { logging: [{}, {}] })],
    ['an unknown manifest', resource('kubernetes_manifest.it', { manifest: unknown })],
    ['a release that is not rendered', resource('helm_release.it', { objects: unknown })],
  ])('leaves out %s', (_, subject) => {
    expect(gallery.show(subject)).toEqual({ exhibits: [], isUnseen: true });
  });

  it('has each object of a release, with its keys as they are', () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', data: { a_b: 'aGk=' } };
    const job = { apiVersion: 'batch/v1', kind: 'Job' };
    const objects = { 'Secret/key': conceal(secret), 'Job/once': job };
    expect(gallery.show(resource('helm_release.web', { objects })).exhibits).toMatchObject([
      {
        type: 'kubernetes:core/v1:Secret',
        inputs: { data: markSecret(secret.data) },
        part: ['objects', 'Secret/key'],
      },
      { type: 'kubernetes:batch/v1:Job', inputs: job },
    ]);
  });
});

/** The fields that an outline must have, which are all but the plain scalars. */
function linesOf(layout: Layout | undefined, at = ''): string[] {
  return [...(layout ?? [])].flatMap(([key, { name, kind, setter, fields }]) => {
    const isPlain = ['string', 'number', 'bool'].includes(kind) && setter === 'user';
    if (isPlain || at + key === 'id') return [];
    return [`${at}${key} ${name} ${kind} ${setter}`, ...linesOf(fields, `${at}${key}.`)];
  });
}

describeWith(['aws', 'random', 'tls'], 'the tables, beside the real providers', () => {
  it.each(['aws', 'random', 'tls'] as const)('outlines %s as its schema has it', async (name) => {
    const { shapes } = await useProvider(name);
    const types = new BridgedTypes();
    const outlined = [...shapes.names('managed')].filter((type) => types.find(type, undefined));
    expect(outlined.length).toBeGreaterThan(3);
    for (const type of outlined) {
      const fromSchema = linesOf(types.find(type, shapes.find('managed', type))?.layout);
      const fromOutline = linesOf(types.find(type, undefined)?.layout);
      expect([type, ...fromOutline.sort()]).toEqual([type, ...fromSchema.sort()]);
    }
  });

  it('names other types by the rules, and by the exceptions to them', async () => {
    const { shapes } = await useProvider('aws');
    const inputsOf = (type: string, after: SurveyedResource['after']) =>
      shown(resource(`${type}.it`, after, { shape: () => shapes.find('managed', type) }))?.inputs;
    expect(
      inputsOf('aws_cloudwatch_metric_alarm', {
        alarm_name: 'a',
        period: unknown,
        metric_query: [{ metric: [{ metric_name: 'm' }] }],
      }),
    ).toEqual({
      name: 'a',
      period: sentinels.number,
      metricQueries: [{ metric: { metricName: 'm' } }],
    });
  });
});
