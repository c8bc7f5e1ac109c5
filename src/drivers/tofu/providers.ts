import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { systemCodeOf } from '../../model/diagnostic.js';
import { sha256 } from '../../model/digest.js';
import { namesIn } from '../../plugin/cache-files.js';
import type { ModuleOptions } from './options.js';

const publicHosts = ['registry.opentofu.org', 'registry.terraform.io'];

/**
 * The variables that tell the program where providers are: a cache of its downloads, and a
 * configuration, written in `folder`, that has plugin folders come first and honours being offline.
 */
export async function providerVariables(
  { cacheDirectory, pluginDirectories, offline, environment }: ModuleOptions,
  folder: string,
): Promise<Record<string, string>> {
  const cache = environment['TF_PLUGIN_CACHE_DIR'] || join(cacheDirectory, 'modules', 'providers');
  await mkdir(cache, { recursive: true });
  const variables = { TF_PLUGIN_CACHE_DIR: offline ? '' : cache };
  if (!offline && (environment['TF_CLI_CONFIG_FILE'] || pluginDirectories.length === 0))
    return variables;

  const mirror = join(cacheDirectory, 'modules', 'mirrors', sha256(pluginDirectories.join('\n')));
  const mirrored = await linkInto(mirror, pluginDirectories);
  const quoted = (text: string): string => JSON.stringify(text);
  const sources = [
    `filesystem_mirror { path = ${quoted(mirror)} }`,
    offline
      ? `filesystem_mirror { path = ${quoted(cache)} }`
      : `direct { exclude = [${mirrored.map(quoted).join(', ')}] }`,
  ];
  const file = join(folder, 'cli.tfrc');
  await writeFile(file, `provider_installation {\n${sources.join('\n')}\n}\n`);
  return { ...variables, TF_CLI_CONFIG_FILE: file };
}

/**
 * Has each release of the plugin folders appear under both public registries, since each program
 * looks under its own. The program follows a link only at a release's last step.
 */
async function linkInto(mirror: string, directories: readonly string[]): Promise<string[]> {
  await mkdir(mirror, { recursive: true });
  const providers = new Set<string>();
  for (const directory of directories) {
    for (const [host = '', ...rest] of await releasesIn(directory, [])) {
      for (const alias of new Set([host, ...publicHosts])) {
        const link = join(mirror, alias, ...rest);
        await mkdir(dirname(link), { recursive: true });
        await symlink(join(directory, host, ...rest), link).catch((thrown: unknown) => {
          if (systemCodeOf(thrown) !== 'EEXIST') throw thrown;
        });
        providers.add([alias, ...rest.slice(0, 2)].join('/'));
      }
    }
  }
  return [...providers];
}

/** The steps to each `HOST/NAMESPACE/TYPE/VERSION/PLATFORM`, or to a zip archive in place of the last two. */
async function releasesIn(
  directory: string,
  steps: readonly string[],
): Promise<(readonly string[])[]> {
  if (steps.length === 5 || (steps.length === 4 && steps[3]?.endsWith('.zip'))) return [steps];
  const names = await namesIn(join(directory, ...steps));
  return (await Promise.all(names.map((name) => releasesIn(directory, [...steps, name])))).flat();
}

/** A lock file's checksums may be those of one platform alone, and state serves every platform. */
export function versionsIn(lock: string): string {
  return lock.replace(/^\s*hashes = \[[^\]]*\]\n/gm, '');
}

/** The version of each provider in a lock file, by its name. */
export function pinnedIn(lock: string): Record<string, string> {
  const blocks = [...lock.matchAll(/^provider "([^"]+)" \{\s*version\s*= "([^"]+)"/gm)];
  return Object.fromEntries(blocks.map(([, name = '', version = '']) => [name, version]));
}
