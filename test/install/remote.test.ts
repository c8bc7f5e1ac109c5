import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { platform } from '../../src/drivers/provider/install/source.js';
import { startRegistry, type Release } from '../support/registry.js';
import { zipOf } from '../support/zip.js';
import { createProject } from './harness.js';
import { refusal } from '../support/refusal.js';

const release: Release = { source: 'acme/thing', version: '1.0.0', executable: 'first' };

async function start(protocol: 'registry' | 'mirror') {
  const registry = await startRegistry();
  onTestFinished(() => registry.close());
  const archive = registry.publish(release);
  const downloads: string[] = [];
  const settings = {
    offline: false,
    mirror: protocol === 'mirror' ? registry.mirror : undefined,
    onDownload: (_name: string, version: string) => void downloads.push(version),
  };
  const thing = { source: `${registry.host}/acme/thing` };
  return { ...createProject(settings), registry, archive, downloads, thing };
}

describe.each(['registry', 'mirror'] as const)('from a %s', (protocol) => {
  it('downloads once, locks every platform, and then needs no network', async () => {
    const { install, thing, registry, lock, downloads } = await start(protocol);
    const provider = await install(thing);
    expect(readFileSync(provider.executable, 'utf8')).toBe('first');
    const hashes = lock()[thing.source]?.[protocol === 'mirror' ? 'h1' : 'zh'];
    expect(Object.keys(hashes ?? {})).toEqual([platform, 'plan9_arm']);

    const requests = registry.requests.splice(0);
    expect(requests.some((path) => path.startsWith('/mirror/'))).toBe(protocol === 'mirror');
    expect(await install(thing)).toEqual(provider);
    expect([registry.requests, downloads]).toEqual([[], ['1.0.0']]);
  });

  it('prefers a plugin folder', async () => {
    const { install, thing, registry, putRelease } = await start(protocol);
    putRelease('0.1.0', '', registry.host);
    expect([(await install(thing)).version, registry.requests]).toEqual(['0.1.0', []]);
  });

  it('looks past the cache only to upgrade', async () => {
    const { install, thing, registry, downloads } = await start(protocol);
    await install(thing);
    await install(thing, { upgrade: true });
    registry.publish({ ...release, version: '1.1.0' });
    await install(thing);
    expect(downloads).toEqual(['1.0.0']);
    expect((await install(thing, { upgrade: true })).version).toBe('1.1.0');
  });

  it('refuses an archive that is not as published, and keeps none of it', async () => {
    const { install, thing, registry, archive, options } = await start(protocol);
    registry.routes.set(archive, zipOf([{ name: 'terraform-provider-thing', content: 'other' }]));
    expect(await refusal(install(thing))).toMatchObject([{ code: 'provider-mismatch' }]);
    expect(existsSync(join(options.cacheDirectory, 'providers'))).toBe(false);
    expect(readdirSync(join(options.cacheDirectory, 'partial'))).toEqual([]);
  });

  it('refuses a release that was published anew after it was locked', async () => {
    const { install, thing, registry, folder } = await start(protocol);
    await install(thing);
    registry.publish({ ...release, executable: 'second' });
    const attempt = install(thing, { cacheDirectory: join(folder, 'another cache') });
    await expect(attempt).rejects.toThrow('is not the locked package');
  });

  it('serves several commands that share a cache at once', async () => {
    const { install, thing } = await start(protocol);
    const [first, ...others] = await Promise.all([install(thing), install(thing), install(thing)]);
    expect(others).toEqual([first, first]);
    expect(await install(thing, { offline: true })).toEqual(first);
  });

  it('says what it has, or that it lacks this platform', async () => {
    const { install, thing, registry } = await start(protocol);
    await expect(install({ ...thing, version: '2.0' })).rejects.toThrow(
      new RegExp(`the ${protocol} .*: 1.0.0`),
    );
    registry.publish({ ...release, version: '2.0.0', platforms: ['plan9_arm'] });
    await expect(install(thing)).rejects.toThrow(`has no ${platform} package`);
  });
});

describe('a registry', () => {
  it("is held to the archive hash that a colleague's platform locked", async () => {
    const { install, thing, options } = await start('registry');
    const entry = { version: '1.0.0', h1: {}, zh: { [platform]: `zh:${'0'.repeat(64)}` } };
    writeFileSync(
      options.lockFile,
      JSON.stringify({ format_version: 1, providers: { [thing.source]: entry } }),
    );
    await expect(install(thing)).rejects.toThrow('is not the locked package');
  });

  it('must agree with its sums file', async () => {
    const { install, thing, registry } = await start('registry');
    registry.routes.set('/files/terraform-provider-thing_1.0.0_SHA256SUMS', '');
    expect(await refusal(install(thing))).toMatchObject([{ code: 'provider-mismatch' }]);
  });

  it('is found through a redirect, with links relative to where that led', async () => {
    const { install, thing, registry } = await start('registry');
    registry.routes.set('/.well-known/terraform.json', (response) => {
      response.writeHead(302, { location: '/v1/services.json' }).end();
    });
    registry.routes.set('/v1/services.json', { 'providers.v1': './' });
    expect((await install(thing)).version).toBe('1.0.0');
  });

  it('has its releases for other plugin protocols passed over', async () => {
    const { install, thing, registry } = await start('registry');
    registry.publish({ ...release, version: '9.0.0', protocols: ['7.0'] });
    expect((await install(thing)).version).toBe('1.0.0');
  });

  it('that answers with a web page is reported, with the places searched', async () => {
    const { install, thing, registry } = await start('registry');
    registry.routes.set('/v1/acme/thing/versions', '<html>');
    await expect(install(thing)).rejects.toThrow(/the cache .*the reply is not JSON/s);
  });
});

describe('the cache', () => {
  it('is not trusted once altered', async () => {
    const { install, thing } = await start('registry');
    writeFileSync((await install(thing, { writeLock: false })).executable, 'something else');
    await expect(install(thing)).rejects.toThrow('has been altered');
  });

  it('gains nothing from a cancelled download', async () => {
    const { install, thing, registry, archive, options } = await start('registry');
    const cancellation = new AbortController();
    registry.routes.set(archive, (response) => response.write('PK', () => cancellation.abort()));
    const attempt = install(thing, { signal: cancellation.signal });
    expect(await refusal(attempt)).toMatchObject([{ code: 'cancelled' }]);
    expect(readdirSync(join(options.cacheDirectory, 'partial'))).toEqual([]);
  });
});
