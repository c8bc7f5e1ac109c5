import { join, resolve } from 'node:path';
import { namesOfProvider } from '../../../model/resource.js';
import { namesIn } from '../../../plugin/cache-files.js';
import { parseArchiveName, platform, type Source } from './source.js';
import { parseVersion, type Version } from './version.js';

/** A release for this platform that is already on this machine. */
export interface Candidate {
  readonly kind: 'folder' | 'archive' | 'cached';
  readonly version: Version;
  readonly path: string;
  /** The registry host that a plugin folder has it under. */
  readonly host?: string;
}

/**
 * Searches folders in Terraform's mirror layout, in order. Under `HOST/NAMESPACE/TYPE` a release is
 * either `VERSION/PLATFORM/` or a zip archive.
 */
export async function searchPluginFolders(
  source: Source,
  directories: readonly string[],
): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const directory of directories) {
    const others = source.hasHost ? [] : await namesIn(directory);
    for (const host of new Set([source.host, ...others])) {
      for (const name of namesOfProvider(`${source.namespace}/${source.type}`)) {
        const releases = await releasesIn(resolve(directory, host, name), source);
        found.push(...releases.map((release) => ({ ...release, host })));
      }
    }
  }
  return found;
}

async function releasesIn(folder: string, source: Source): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const name of await namesIn(folder)) {
    const archive = parseArchiveName(source, name);
    const version = parseVersion(archive?.version ?? name);
    const unpacked = join(folder, name, platform);
    if (!version) continue;
    if (archive?.platform === platform) {
      found.push({ kind: 'archive', version, path: join(folder, name) });
    } else if (!archive && (await namesIn(unpacked)).length > 0) {
      found.push({ kind: 'folder', version, path: unpacked });
    }
  }
  return found;
}
