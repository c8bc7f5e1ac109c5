import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import type { ProviderDriver } from '../../src/drivers/provider/driver.js';
import type { Session } from '../../src/model/driver.js';
import { formatJson } from '../../src/model/json.js';
import { conceal, holdsSecret, reveal } from '../../src/model/secret.js';
import { unknown } from '../../src/model/value.js';
import { motoImage, startMoto, type Moto } from '../support/moto.mjs';
import { describeWith } from '../support/programs.js';
import { Lifecycle, loadProvider } from '../support/provider-host.js';
import { refusal } from '../support/refusal.js';

describeWith(['aws', 'moto'], 'the aws provider on moto', () => {
  let moto: Moto;
  let driver: ProviderDriver;
  let session: Session;
  const resource = (type: string): Lifecycle => new Lifecycle(driver, session, type);

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'provider-test-'));
    moto = await startMoto();
    driver = await loadProvider('aws', { folder, environment: moto.environment });
    session = await driver.open(moto.settings, () => {});
    return async () => {
      await Promise.all([driver.close(), moto.stop()]);
      rmSync(folder, { recursive: true, force: true });
    };
  });

  it('sends a write-only value and keeps it nowhere', async () => {
    const parameter = resource('aws_ssm_parameter');
    const inputs = { name: 'wo', type: 'String', value_wo: 'hunter2', value_wo_version: 1 };
    expect(reveal(await parameter.validate(inputs)).paths).toEqual([['value_wo']]);
    const made = await parameter.make(inputs);
    expect(formatJson(reveal(made).value)).not.toContain('hunter2');

    const { before, after } = await parameter.replan(made, inputs);
    expect(after).toEqual(before);
    const found = await resource('data.aws_ssm_parameter').lookUp({ name: 'wo' });
    expect(reveal(found.value).value['value']).toBe('hunter2');
  });

  it('plans no change to a set of objects in another order, and updates one in place', async () => {
    const group = resource('aws_security_group');
    const rule = (port: number) => ({
      from_port: port,
      to_port: port,
      protocol: 'tcp',
      cidr_blocks: ['10.0.0.0/8'],
    });
    const made = await group.make({ name: 'web', ingress: [rule(80), rule(443)] });
    expect(made.value['ingress']).toMatchObject([{ from_port: 443 }, { from_port: 80 }]);
    expect(made.memo).toMatchObject({ identity: { value: { id: made.value['id'] } } });

    const same = await group.replan(made, { name: 'web', ingress: [rule(443), rule(80)] });
    expect(same.after).toEqual(same.before);

    const prior = await group.refresh(made);
    const secret = { ...rule(22), description: conceal('back door') };
    const updated = await group.make({ name: 'web', ingress: secret }, { prior });
    expect(reveal(updated.value).paths).toEqual([['ingress']]);
    expect(holdsSecret(updated.memo)).toBe(true);

    const renamed = await group.replan(updated, { name: 'other', ingress: secret });
    expect(renamed.replacePaths).toEqual([['name']]);
    expect(await group.delete(updated)).toEqual({ object: null, diagnostics: [] });
  });

  it('upgrades state from an older schema, and drops what the schema has lost', async () => {
    const vpc = resource('aws_vpc');
    const made = await vpc.make({ cidr_block: '10.1.0.0/16' });
    const value = { ...made.value, enable_classiclink: false };
    for (const schemaVersion of [0, made.schemaVersion]) {
      const upgraded = await session.upgrade(vpc.subject, { ...made, value, schemaVersion });
      expect(upgraded.schemaVersion).toBe(1);
      expect(upgraded.value['id']).toBe(made.value['id']);
      expect(upgraded.value).not.toHaveProperty('enable_classiclink');
    }
  });

  it('imports what exists, and refuses what does not', async () => {
    const vpc = resource('aws_vpc');
    const { value } = await vpc.make({ cidr_block: '10.2.0.0/16' });
    const imported = await session.import(vpc.subject, value['id'] as string);
    expect(imported.value['cidr_block']).toBe('10.2.0.0/16');
    expect(await refusal(session.import(vpc.subject, 'vpc-00000000'))).toMatchObject([
      { code: 'not-found' },
    ]);
  });

  it('gives back, as tainted, a group that was made but whose rules were rejected', async () => {
    const ingress = {
      from_port: 1,
      to_port: 1,
      protocol: 'tcp',
      security_groups: ['no-such-group'],
    };
    expect(await resource('aws_security_group').apply({ name: 'half', ingress })).toMatchObject({
      object: { value: { id: expect.stringMatching(/^sg-/) as unknown } },
      diagnostics: [{ code: 'provider-error' }],
      tainted: true,
    });
  });

  it('previews no more than its plan then keeps to', async () => {
    const instance = resource('aws_instance');
    const written = {
      ami: motoImage,
      instance_type: 't3.micro',
      root_block_device: { volume_size: 9 },
    };
    const promised = driver.preview(instance.subject, await instance.validate(written));
    expect(promised).toMatchObject({ ami: motoImage, id: unknown });
    const { object } = await instance.plan(written);
    expect(driver.brokenPromises(instance.subject, promised, object.value)).toEqual([]);
  });

  it('points into a block as it was written', async () => {
    const written = { metadata_options: { http_tokens: 'maybe' } };
    const diagnostics = await refusal(resource('aws_instance').validate(written));
    expect(diagnostics.map(({ path }) => path)).toContainEqual(['metadata_options', 'http_tokens']);
  });

  it('tells where resources live from credentials and tuning', () => {
    const settings = { ...moto.settings, secret_key: 'x', endpoints: { s3: moto.url } };
    expect(driver.identify(settings)).toEqual({
      region: 'us-east-1',
      endpoints: [{ s3: moto.url }],
    });
  });

  it('decodes the schema of every type', () => {
    const types = [...driver.shapes.names('managed')];
    expect(types.length).toBeGreaterThan(1500);
    expect(types.filter((type) => !driver.shapes.find('managed', type)?.fields?.size)).toEqual([]);
  });
});
