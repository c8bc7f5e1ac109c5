import { join, resolve } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import { sha256 } from '../../model/digest.js';
import { isUrl } from '../../model/files.js';
import { replaceFile } from '../../plugin/cache-files.js';
import { unpackArchive } from '../archive.js';
import type { Command } from '../command.js';
import { homeFolders } from '../home.js';
import type { Pinning } from '../remote-files.js';
import { kindOf } from '../text-file.js';

/**
 * A blueprint's path may lead through a Component's archive, as in `vm.zip!/scripts/up.sh`. An
 * archive at a URL is one step, with its slashes escaped.
 */
export function folderInArchive(archive: string): string {
  return `${isUrl(archive) ? archive.replace(/[%/]/g, encodeURIComponent) : archive}!`;
}

function urlOf(step: string): string | undefined {
  return /^https?:%2F%2F/i.test(step) ? decodeURIComponent(step) : undefined;
}

/** The path for a message. The query of a URL may hold a token. */
export function shownPath(path: string): string {
  const [, step = '', inside = ''] = /(?:^|\/)(https?:%2F%2F[^/]*)!(.*)$/is.exec(path) ?? [];
  const url = urlOf(step);
  return url === undefined ? path : `${url.replace(/[?#].*/s, '')}!${inside}`;
}

const unpacked = new WeakMap<Command, Map<string, Promise<string | undefined>>>();

/** Where a path from `folder` is on disk. Each archive on the way is unpacked, once. */
export async function pathOnDisk(
  command: Command,
  folder: string,
  path: string,
  pinning: Pinning,
): Promise<string> {
  const [, archive, inside = ''] = /^(.*)!(?:\/(.*))?$/s.exec(path) ?? [];
  if (archive === undefined) return resolve(folder, path);
  const source = urlOf(archive) ?? (await pathOnDisk(command, folder, archive, pinning));
  const known = unpacked.get(command) ?? new Map<string, Promise<string | undefined>>();
  const unpacking = known.get(source) ?? unpack(command, source, pinning);
  unpacked.set(command, known.set(source, unpacking));
  return join((await unpacking) ?? `${source}!`, inside);
}

async function unpack(
  command: Command,
  source: string,
  pinning: Pinning,
): Promise<string | undefined> {
  if (isUrl(source)) return unpackArchive(command, await download(command, source, pinning));
  return (await kindOf(source)) === 'file' ? unpackArchive(command, source) : undefined;
}

/** A URL need not end as its archive's kind does, so the first bytes tell. */
async function download(command: Command, url: string, pinning: Pinning): Promise<string> {
  const { readRemote } = await import('../remote-files.js');
  const content = await readRemote(command, url, pinning, (bytes) => bytes.toString('base64'));
  if (content === undefined) {
    throw failure('missing-archive', `There is no archive at ${url.replace(/[?#].*/s, '')}.`);
  }
  const bytes = Buffer.from(content, 'base64');
  const name = `${sha256(content)}.${bytes.toString('latin1', 0, 2) === 'PK' ? 'zip' : 'tar'}`;
  const file = join(homeFolders(command.environment).cache, 'archives', name);
  if (!(await kindOf(file))) await replaceFile(file, bytes);
  return file;
}
