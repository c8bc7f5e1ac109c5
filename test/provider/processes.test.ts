import { readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadProviderDriver } from '../../src/drivers/provider/driver.js';
import { Lifecycle, scratchFolder, useProvider } from '../support/provider-host.js';
import { refusal } from '../support/refusal.js';
import { loggedCalls, useThing } from '../support/provider-stand-in/thing.js';

describe("a provider's processes", () => {
  it('are one for each configuration, the first of which also gave the schema', async () => {
    const folder = scratchFolder();
    const driver = await useProvider('standin', { folder });
    const made = await Promise.all(
      ['north', 'south'].map(async (region) => {
        const thing = await Lifecycle.open(driver, 'standin_thing', { region });
        return thing.make({ name: 'a' });
      }),
    );
    expect(made.map(({ value }) => value['region'])).toEqual(['north', 'south']);
    expect(new Set(loggedCalls(folder).map(({ pid }) => pid)).size).toBe(2);
    expect(loggedCalls(folder, 'GetProviderSchema')).toHaveLength(1);
  });

  it('are each asked for the schema if the provider needs that', async () => {
    const options = { folder: scratchFolder(), environment: { STANDIN_NEEDS_SCHEMA_CALL: '1' } };
    const { driver } = await useThing(options);
    await driver.open({}, () => {});
    await useThing(options);
    const pids = (name: string): number[] =>
      loggedCalls(options.folder, name).map(({ pid }) => pid);
    expect(pids('GetProviderSchema')).toEqual(pids('ConfigureProvider'));
    expect(pids('GetProviderSchema')).toHaveLength(3);
  });

  it('go on validating after one has crashed, or has filled its stderr', async () => {
    const thing = await useThing();
    expect(await refusal(thing.validate({ name: 'a', fault: 'crash-validate' }))).toMatchObject([
      { code: 'provider-failed' },
    ]);
    expect(await thing.validate({ name: 'a', fault: 'noise' })).toMatchObject({ name: 'a' });
  });

  it('are not started again once the driver is closed', async () => {
    const thing = await useThing();
    await thing.driver.close();
    expect(await refusal(thing.validate({ name: 'a' }))).toMatchObject([
      { code: 'provider-closed' },
    ]);
  });

  it.each([
    ['exits', 'echo no licence >&2; exit 3', 'it ended with exit code 3.\n  no licence'],
    ['prints something else', 'echo hello; sleep 600', 'its first line is no handshake: "hello"'],
    ['is too old', "echo '1|4|unix|/x|netrpc|'; sleep 600", 'it speaks protocol 4'],
  ])('say why a program that %s did not start', async (_, script, reason) => {
    const folder = scratchFolder();
    const executable = join(folder, 'a provider');
    writeFileSync(executable, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const loading = loadProviderDriver(
      { name: 'example.test/test/odd', version: '1.0.0', executable, digest: 'odd' },
      { cacheDirectory: folder, workingDirectory: folder, environment: {} },
    );
    const [diagnostic] = await refusal(loading);
    expect(diagnostic?.message).toContain(`The provider test/odd did not start: ${reason}`);
  });
});

describe('the schema cache', () => {
  it('spares a process until there is a call to make, and is kept by digest', async () => {
    const folder = scratchFolder();
    await (await useProvider('standin', { folder })).close();
    rmSync(join(folder, 'calls.log'));

    const driver = await useProvider('standin', { folder });
    expect(driver.shapes.find('managed', 'standin_thing')?.fields?.has('name')).toBe(true);
    expect(readdirSync(folder)).toEqual(['cache']);

    await useProvider('standin', { folder, digest: 'another' });
    expect(loggedCalls(folder, 'GetProviderSchema')).toHaveLength(1);
  });

  it('is replaced when it is damaged', async () => {
    const folder = scratchFolder();
    await useProvider('standin', { folder });
    const schemas = join(folder, 'cache', 'schemas');
    for (const name of readdirSync(schemas)) truncateSync(join(schemas, name), 100);
    await useProvider('standin', { folder });
    await useProvider('standin', { folder });
    expect(loggedCalls(folder, 'GetProviderSchema')).toHaveLength(2);
  });

  it('is done without when it cannot be written', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'cache'), 'not a folder');
    const thing = await useThing({ folder });
    expect((await thing.make({ name: 'a' })).value['id']).toBe('thing-1');
  });
});
