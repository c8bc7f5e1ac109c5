import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { installProviders } from '../../src/drivers/provider/install/installer.js';
import type {
  InstallOptions,
  InstallRequirement,
} from '../../src/drivers/provider/install/installer.js';
import { platform } from '../../src/drivers/provider/install/source.js';
import { parseLock } from '../../src/formats/lock-file.js';

/** A project, a cache and a plugin folder. It is offline unless `defaults` say otherwise. */
export function createProject(defaults: Partial<InstallOptions> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'install-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const options: InstallOptions = {
    lockFile: join(folder, 'topoplan.lock.json'),
    pluginDirectories: [join(folder, 'absent'), join(folder, 'plugins')],
    cacheDirectory: join(folder, 'cache'),
    offline: true,
    upgrade: false,
    writeLock: true,
    ...defaults,
  };
  const put = (path: string, content: string | Buffer): string => {
    const file = join(folder, 'plugins', path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: 0o755 });
    return file;
  };
  return {
    folder,
    options,
    put,
    /** Adds an unpacked `acme/thing` to the plugin folder. */
    putRelease: (version: string, content = version, host = 'registry.terraform.io') =>
      put(
        `${host}/acme/thing/${version}/${platform}/terraform-provider-thing_v${version}`,
        content,
      ),
    install: async (requirement: InstallRequirement, overrides: Partial<InstallOptions> = {}) => {
      const installed = await installProviders([requirement], { ...options, ...overrides });
      const provider = installed.get(requirement.source);
      if (!provider) throw new Error(`${requirement.source} is missing from the result.`);
      return provider;
    },
    lock: () =>
      Object.fromEntries(parseLock(readFileSync(options.lockFile, 'utf8'), 'lock').providers),
  };
}
