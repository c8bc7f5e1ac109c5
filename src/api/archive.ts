import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { failure, messageOf, TopoplanError } from '../model/diagnostic.js';
import { extract } from '../plugin/extraction.js';
import type { Command } from './command.js';
import { looksLikeBlueprint } from './discovery.js';
import { digestFile } from './fetched-files.js';
import { homeFolders } from './home.js';
import { kindOf, readText } from './text-file.js';

/** Splits `app.zip` or `app.zip/other.yaml` into the archive and the path inside it. */
export function splitArchivePath(path: string): { archive: string; inside: string } | undefined {
  const [, archive, inside = ''] =
    /^(.*?\.(?:zip|tar|tgz|tar\.gz|tar\.bz2|tar\.xz))(?:\/(.*))?$/is.exec(path) ?? [];
  return archive === undefined ? undefined : { archive, inside };
}

/** Unpacks an archive into the cache, once, and gives the folder that its blueprint is in. */
export async function unpackArchive(command: Command, archive: string): Promise<string> {
  const file = resolve(command.directory, archive);
  const folder = join(homeFolders(command.environment).cache, 'archives', await digestFile(file));
  if (!(await kindOf(folder))) {
    const draft = `${folder}.${randomUUID()}.tmp`;
    try {
      await mkdir(draft, { recursive: true, mode: 0o700 });
      await extract(file, draft, command.stop);
      await rename(draft, folder);
    } catch (cause) {
      // Another command may have unpacked it meanwhile.
      if (!(await kindOf(folder))) {
        const reason = messageOf(cause instanceof TopoplanError ? (cause.cause ?? cause) : cause);
        throw failure('invalid-archive', `${archive} cannot be unpacked: ${reason}.`, {
          file: archive,
          cause,
        });
      }
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
  // Cloudify wants one folder at the top, and archivers add hidden company to it.
  const [only, ...others] = (await readdir(folder)).filter((name) => !/^(\.|__MACOSX$)/.test(name));
  const isWrapped =
    only !== undefined && others.length === 0 && (await kindOf(join(folder, only))) === 'folder';
  return isWrapped ? join(folder, only) : folder;
}

/** `blueprint.yaml`, or else the only blueprint at the top of the folder. */
export async function mainFileOf(folder: string, archive: string): Promise<string> {
  if (await kindOf(join(folder, 'blueprint.yaml'))) return 'blueprint.yaml';
  const found: string[] = [];
  for (const name of (await readdir(folder))
    .filter((it) => /^[^.].*\.ya?ml$/.test(it))
    .toSorted()) {
    if (looksLikeBlueprint((await readText(join(folder, name), name)) ?? '')) found.push(name);
  }
  const [only, ...others] = found;
  if (only !== undefined && others.length === 0) return only;
  throw failure('missing-blueprint', `${archive} has no blueprint.yaml.`, {
    file: archive,
    hint: only && `Name one of ${found.join(', ')}, as in ${archive}/${only}.`,
  });
}
