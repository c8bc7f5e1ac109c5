import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { Shape, ValueType } from '../../src/model/shape.js';
import { Field, isObject } from '../../src/policy/baseline/field.js';
import { baseline } from '../../src/policy/baseline/index.js';
import { providerKinds } from '../../src/policy/baseline/kubernetes-objects.js';
import {
  testAnalyzer,
  unknownValue,
  type Json,
  type JsonObject,
} from '../../src/policy/kit/index.js';
import { describeWith } from '../support/programs.js';
import { useProvider } from '../support/provider-host.js';

const folder = join(import.meta.dirname, '..', '..', 'src', 'policy', 'baseline');
const source = readdirSync(folder)
  .filter((file) => !file.endsWith('.test.ts'))
  .map((file) => readFileSync(join(folder, file), 'utf8'))
  .join('\n');

/** Each of these, put in every attribute, takes the rules down other branches. */
const fillings: Json[] = [
  null,
  unknownValue,
  true,
  false,
  '0.0.0.0/0',
  'optional',
  'public-read',
  'ClusterRole',
  '/',
  JSON.stringify({ Statement: { Effect: 'Allow', Principal: '*' } }),
];

/** These keep their values under every filling, as the rules read on only past them. */
const gates: JsonObject = { type: 'ingress', principal: '*' };

function filled(type: ValueType, filling: Json): Json {
  if (typeof type === 'string' || type[0] === 'tuple' || type[0] === 'map') return filling;
  if (type[0] !== 'object') {
    return filling === null && typeof type[1] === 'string' ? [] : [filled(type[1], filling)];
  }
  return Object.fromEntries(
    Object.entries(type[1]).map(([name, member]) => [name, gates[name] ?? filled(member, filling)]),
  );
}

/** What the rules ask of resources that have every attribute, split by whether it was there. */
async function reads(shapes: ReadonlyMap<string, Shape>) {
  const [found, missing] = [new Set<string>(), new Set<string>()];
  const get = vi.spyOn(Field.prototype, 'get');
  onTestFinished(() => get.mockRestore());
  for (const filling of fillings) {
    const resources = [...shapes].flatMap(([type, shape]) => {
      const values = filled(shape.type, filling) as JsonObject;
      return [
        { type, after: values },
        { type, before: values },
      ];
    });
    await testAnalyzer(baseline, resources);
  }
  const answers: unknown[] = get.mock.results.map(({ value }) => value);
  for (const [index, owner] of (get.mock.contexts as Field[]).entries()) {
    const { path, resource } = answers[index] as Field;
    if (!isObject(owner.value)) continue;
    const isThere = Object.hasOwn(owner.value, String(path.at(-1)));
    const name = path.filter((step) => typeof step === 'string').join('.');
    (isThere ? found : missing).add(`${resource.type}.${name}`);
  }
  return { found: [...found], missing: [...missing] };
}

async function shapesOf(provider: 'aws' | 'kubernetes', types: Iterable<string>) {
  const { shapes } = await useProvider(provider);
  const names = [...new Set(types)];
  expect(names.filter((type) => !shapes.find('managed', type))).toEqual([]);
  return new Map(names.map((type) => [type, shapes.find('managed', type) as Shape]));
}

describeWith(['aws', 'kubernetes'], "the baseline's names", () => {
  it('are those of the AWS provider', async () => {
    const { found, missing } = await reads(await shapesOf('aws', source.match(/\baws_\w+/g) ?? []));
    expect(missing).toEqual([]);
    expect(found).toEqual(
      expect.arrayContaining([
        'aws_security_group_rule.to_port',
        'aws_s3_bucket_public_access_block.restrict_public_buckets',
        'aws_launch_template.block_device_mappings.ebs.snapshot_id',
        'aws_ebs_encryption_by_default.enabled',
        'aws_cloudwatch_log_group.skip_destroy',
      ]),
    );
  });

  it('are those of the Kubernetes provider, wherever it has the field', async () => {
    const { found, missing } = await reads(await shapesOf('kubernetes', providerKinds.keys()));
    const lacking = missing.map((name) => name.split('.').at(-1));
    // It has no ephemeral containers, and every kind is asked for a pod's template.
    expect(new Set(lacking)).toEqual(new Set(['ephemeral_containers', 'spec', 'template']));
    expect(found).toEqual(
      expect.arrayContaining([
        'kubernetes_cron_job_v1.spec.job_template.spec.template.spec.init_container.image',
        'kubernetes_daemon_set_v1.spec.template.spec.host_pid',
        'kubernetes_replication_controller_v1.spec.template.spec.volume.host_path.path',
        'kubernetes_pod_v1.spec.container.volume_mount.read_only',
      ]),
    );
  });
});
