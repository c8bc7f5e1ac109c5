import { join } from 'node:path';
import type { LockedProvider } from '../../../formats/lock-file.js';
import { failure } from '../../../model/diagnostic.js';
import { addEntry, downloadEntry, withScratch } from './cache.js';
import { displayUrl, downloadFailure, downloadFile } from '../../../plugin/download.js';
import { openMirror } from './network-mirror.js';
import type { InstallOptions } from './options.js';
import { conflictOf, lockMismatch, type Package } from './package.js';
import { openRegistry } from './registry.js';
import type { Remote } from './remote.js';
import { platform, type Source } from './source.js';
import type { Version } from './version.js';

/** A mirror stands in for the registry altogether. */
export async function openRemote(source: Source, options: InstallOptions): Promise<Remote> {
  return options.mirror
    ? openMirror(source, options.mirror, options)
    : openRegistry(source, options);
}

/** Downloads a release into the cache. Nothing gets there that fails a check. */
export async function downloadPackage(
  remote: Remote,
  source: Source,
  version: Version,
  locked: LockedProvider | undefined,
  options: InstallOptions,
): Promise<Package> {
  const offer = await remote.offer(version);
  if (!offer) {
    const release = `Provider ${source.name} ${version.text}`;
    throw failure(
      'provider-not-found',
      `${release} has no ${platform} package in ${remote.place}.`,
      {
        hint: 'Ask for a version that has, or put a build of your own under TOPOPLAN_PLUGIN_DIR.',
      },
    );
  }
  const place = displayUrl(offer.url);
  const check = (scheme: 'h1' | 'zh', hash: string): void => {
    const promised = offer.hashes.filter((candidate) => candidate.startsWith(scheme));
    if (promised.length > 0 && !promised.includes(hash)) {
      const claim = `it has ${hash}, and ${remote.place} gives ${promised.join(' or ')}`;
      throw failure('provider-mismatch', `The download ${place} is not as published: ${claim}.`, {
        hint: 'Try again. If it stays so, the file is damaged or has been tampered with.',
      });
    }
    const conflict = conflictOf({ [scheme]: hash }, locked);
    if (conflict !== undefined) throw lockMismatch(source, place, conflict);
  };

  options.onDownload?.(source.name, version.text);
  return withScratch(options.cacheDirectory, async (scratch) => {
    const archive = join(scratch, 'package.zip');
    const gauge = options.openGauge?.(`Downloading ${source.name}`);
    const sha256 = await downloadFile(offer.url, archive, { ...options, gauge }).finally(() =>
      gauge?.close(),
    );
    if (sha256 === undefined) throw downloadFailure(offer.url, 'the server answered 404');
    const zh = `zh:${sha256}`;
    check('zh', zh);
    const accept = (h1: string): void => check('h1', h1);
    const arrival = { source, archive, zh, place, published: offer.published, accept };
    return addEntry(downloadEntry(options.cacheDirectory, source, version, zh), arrival, options);
  });
}
