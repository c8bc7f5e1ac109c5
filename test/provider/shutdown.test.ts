import { buildSync } from 'esbuild';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { describeWith, providerExecutable } from '../support/programs.js';
import { processesIn, scratchFolder, useProvider } from '../support/provider-host.js';

/** A program that opens two sessions, says so, and then waits. */
function buildHost(folder: string): string {
  const provider = {
    name: 'a/b/random',
    version: '1',
    executable: providerExecutable('random'),
    digest: 'a',
  };
  const options = {
    cacheDirectory: folder,
    workingDirectory: folder,
    environment: { HOME: folder },
  };
  const contents = `
    import { loadProviderDriver } from '../../src/drivers/provider/driver.ts';
    const driver = await loadProviderDriver(${JSON.stringify(provider)}, ${JSON.stringify(options)});
    await Promise.all([driver.open({}, () => {}), driver.open({}, () => {})]);
    console.log('open');`;
  const outfile = join(folder, 'host.mjs');
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  return outfile;
}

async function leftovers(folder: string, sockets: readonly string[]): Promise<unknown[]> {
  const find = (): unknown[] => [...processesIn(folder), ...sockets.filter(existsSync)];
  await vi.waitUntil(() => find().length === 0, 30_000).catch(() => {});
  return find();
}

describeWith(['random'], 'the end of a provider', () => {
  const hasProc = process.platform === 'linux';

  it.runIf(hasProc).each([
    ['its host', 1],
    ["its host's whole group", -1],
  ])('follows kill -9 of %s', async (_, sign) => {
    const folder = scratchFolder();
    const host = spawn(process.execPath, [buildHost(folder)], {
      detached: true,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void host.kill('SIGKILL'));
    await once(host.stdout, 'data');
    const providers = processesIn(folder).filter(({ name }) => name.startsWith('terraform'));
    const sockets = providers.map(({ socketFolder }) => socketFolder);
    expect(sockets.map((socket) => statSync(socket).mode & 0o777)).toEqual([0o700, 0o700]);

    process.kill(sign * (host.pid ?? NaN), 'SIGKILL');
    expect(await leftovers(folder, sockets)).toEqual([]);
  });

  it.runIf(hasProc).each([
    ['random', {}],
    ['standin', { STANDIN_IGNORES_SHUTDOWN: '1' }],
  ] as const)('follows close, for %s with %o', async (name, environment) => {
    const folder = scratchFolder();
    const driver = await useProvider(name, { folder, environment });
    const sockets = processesIn(folder).map(({ socketFolder }) => socketFolder);
    expect(sockets).not.toEqual([]);
    await driver.close();
    expect(await leftovers(folder, sockets)).toEqual([]);
  });
});
