import { chmodSync, existsSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { installProviders } from '../../src/drivers/provider/install/installer.js';
import { platform } from '../../src/drivers/provider/install/source.js';
import { zipOf } from '../support/zip.js';
import { createProject } from './harness.js';
import { refusal } from '../support/refusal.js';

const thing = { source: 'acme/thing' };
const name = 'registry.opentofu.org/acme/thing';
const archivePath = `${name}/terraform-provider-thing_1.0.0_${platform}.zip`;
const program = { name: 'terraform-provider-thing_v1.0.0', content: '1.0.0' };

describe('plugin folders', () => {
  it('give the newest version that suits every requirement, in place', async () => {
    const { putRelease, put, options } = createProject();
    for (const version of ['1.2.0', '1.11.0', '1.12.0-rc1', '2.0.0']) putRelease(version);
    put(`${name}/1.13.0/plan9_arm/terraform-provider-thing`, '');
    const executable = putRelease('1.10.0');
    const requirements = [
      { ...thing, version: '~> 1.2' },
      { ...thing, version: '!= 1.11.0' },
    ];
    expect((await installProviders(requirements, options)).get(thing.source)).toMatchObject({
      name: 'registry.terraform.io/acme/thing',
      version: '1.10.0',
      executable,
    });
  });

  it('hash an archive and its unpacked files alike', async () => {
    const [packed, unpacked] = [createProject(), createProject()];
    const files = [program, { name: 'docs/a', content: 'a' }, { name: 'docs.txt', content: 'b' }];
    packed.put(archivePath, zipOf(files));
    for (const file of files) unpacked.put(`${name}/1.0.0/${platform}/${file.name}`, file.content);
    const { executable, digest } = await packed.install(thing);
    expect(readFileSync(executable, 'utf8')).toBe('1.0.0');
    expect((await unpacked.install(thing)).digest).toBe(digest);
  });

  it('name every provider that is missing, and lock none', async () => {
    const { putRelease, options } = createProject();
    putRelease('1.0.0');
    const locate = () => ({ file: 'blueprint.yaml', line: 3, column: 5 });
    const requirements = [
      { source: '../thing' },
      { ...thing, version: '>= 2', locate },
      { source: 'example.test/acme/thing' },
    ];
    expect(await refusal(installProviders(requirements, options))).toMatchObject([
      { code: 'invalid-provider-source' },
      { code: 'provider-not-found', line: 3, message: expect.stringContaining('plugins): 1.0.0') },
      { code: 'provider-not-found', hint: expect.stringContaining('--offline') },
    ]);
    expect(existsSync(options.lockFile)).toBe(false);
  });

  it('refuse a program that cannot be run', async () => {
    const { putRelease, install } = createProject();
    chmodSync(putRelease('1.0.0'), 0o644);
    await expect(install(thing)).rejects.toThrow('cannot be run');
  });

  it.each([
    ['a name that leads outside', zipOf([program, { name: '../../x', content: '' }])],
    ['a link', zipOf([program, { name: 'link', content: 'x', mode: 0o120777 }])],
    ['one name twice', zipOf([program, program])],
    ['no program', zipOf([{ name: 'terraform-provider-things', content: '' }])],
    ['no zip structure', Buffer.from('text')],
  ])('refuse an archive with %s', async (_flaw, archive) => {
    const { put, install, options } = createProject();
    put(archivePath, archive);
    expect(await refusal(install(thing))).toMatchObject([{ code: 'invalid-provider-package' }]);
    expect(existsSync(join(options.cacheDirectory, 'unpacked'))).toBe(false);
  });

  it('have each file read once, until it looks different', async () => {
    const { putRelease, install } = createProject({ writeLock: false });
    const digestOf = async (content: string, time: number) => {
      utimesSync(putRelease('1.0.0', content), time, time);
      return (await install(thing)).digest;
    };
    const first = await digestOf('aaa', 1000);
    expect(await digestOf('bbb', 1000)).toBe(first);
    expect(await digestOf('bbb', 2000)).not.toBe(first);
  });
});

describe('the lock file', () => {
  it('holds a version until an upgrade, and is not rewritten meanwhile', async () => {
    const { putRelease, install, options, lock } = createProject();
    putRelease('1.0.0');
    await install(thing);
    const { ino } = statSync(options.lockFile);
    putRelease('1.1.0');
    expect((await install({ ...thing, preferred: '1.1.0' })).version).toBe('1.0.0');
    expect(statSync(options.lockFile).ino).toBe(ino);
    expect(await refusal(install({ ...thing, version: '> 1.0' }))).toMatchObject([
      { code: 'provider-locked', hint: expect.stringContaining('topoplan init --upgrade') },
    ]);
    const { digest } = await install(thing, { upgrade: true });
    expect(lock()).toEqual({ [name]: { version: '1.1.0', h1: { [platform]: digest }, zh: {} } });
  });

  it.each([
    ['1.0.0', undefined, '1.0.0'],
    ['1.0.0', '> 1.0', '1.1.0'],
    ['0.9.0', undefined, '1.1.0'],
  ])(
    'being absent, state at %s and constraint %s give %s',
    async (preferred, version, expected) => {
      const { putRelease, install, options } = createProject({ writeLock: false });
      putRelease('1.0.0');
      putRelease('1.1.0');
      expect((await install({ ...thing, preferred, version })).version).toBe(expected);
      expect(existsSync(options.lockFile)).toBe(false);
    },
  );

  it.each([false, true])(
    'refuses other files under the locked version (upgrade: %s)',
    async (upgrade) => {
      const { putRelease, install } = createProject();
      putRelease('1.0.0');
      await install(thing);
      putRelease('1.0.0', 'something else');
      expect(await refusal(install(thing, { upgrade }))).toMatchObject([
        { code: 'provider-mismatch' },
      ]);
    },
  );

  it('gains a new platform, and keeps other platforms and providers', async () => {
    const { putRelease, install, options, lock } = createProject();
    const entry = { version: '1.0.0', h1: { plan9_arm: `h1:${'A'.repeat(43)}=` }, zh: {} };
    const providers = { [name]: entry, 'example.test/acme/other': entry };
    writeFileSync(options.lockFile, JSON.stringify({ format_version: 1, providers }));
    putRelease('1.0.0');
    const { digest } = await install(thing);
    expect(lock()).toEqual({
      ...providers,
      [name]: { ...entry, h1: { ...entry.h1, [platform]: digest } },
    });
  });
});
