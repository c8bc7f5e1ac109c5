import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { failure, messageOf, TopoplanError } from '../../model/diagnostic.js';
import type { FileTree } from '../../model/files.js';
import { folderPath } from '../../model/module/folder.js';
import { parseLocation, type ModuleLocation } from '../../model/module/location.js';
import { mapOf, member, type ValueMap } from '../../model/value.js';
import { downloadFailure, downloadFile, isLoopback } from '../../plugin/download.js';
import { extract } from '../../plugin/extraction.js';
import { readTree } from '../../plugin/file-tree.js';
import { withPrivateFolder } from '../../plugin/private-folder.js';
import { textAt } from './fields.js';
import type { ModuleOptions } from './options.js';
import { runProgram, success } from './program.js';

/** A module's files, and the folder among them that is its root. */
export type Code = { readonly files: FileTree; readonly directory: string };

/** The code of a module that is a folder of the blueprint's, which needs no fetching. */
export function localCode(inputs: ValueMap): Code | undefined {
  const files = JSON.parse(textAt(inputs, 'files') || 'null') as FileTree | null;
  if (!files || Object.hasOwn(files, '')) return undefined;
  return { files, directory: folderPath(textAt(inputs, 'base'), textAt(inputs, 'source_path')) };
}

/** Unpacks, downloads or clones it, as it is now. */
export function fetchCode(inputs: ValueMap, options: ModuleOptions): Promise<Code> {
  const location = parseLocation(textAt(inputs, 'source'));
  const path = folderPath(
    location.kind === 'git' ? location.folder : '',
    textAt(inputs, 'source_path'),
  );
  return withPrivateFolder('source', async (scratch) => {
    const folder = join(scratch, 'module');
    await mkdir(folder);
    if (location.kind === 'git') await clone(location, inputs, folder, options);
    else await unpack(await archiveOf(location, inputs, scratch, options), folder, options);
    const files = unwrapped((await readTree(folder, "The module's source")) ?? {}, path);
    return { files, directory: path };
  });
}

async function archiveOf(
  location: Exclude<ModuleLocation, { kind: 'git' }>,
  inputs: ValueMap,
  scratch: string,
  { offline, abort: signal }: ModuleOptions,
): Promise<string> {
  const name = location.kind === 'path' ? location.path : new URL(location.url).pathname;
  const file = join(
    scratch,
    /\.(tar|tgz|gz|bz2|xz)$/i.exec(name)?.[0].replace('.', 'source.') ?? 'source.zip',
  );
  if (location.kind === 'path') {
    const { '': content = '' } = JSON.parse(textAt(inputs, 'files')) as FileTree;
    await writeFile(file, content, 'base64');
    return file;
  }
  const url = new URL(location.url);
  if (offline && !isLoopback(url)) throw whileOffline();
  const authorization = authorizationOf(inputs);
  const digest = await downloadFile(url, file, {
    signal,
    authorization,
    allowsHttp: !authorization,
  });
  if (digest === undefined) throw downloadFailure(url, 'the server answered 404');
  return file;
}

async function unpack(archive: string, folder: string, { abort }: ModuleOptions): Promise<void> {
  await extract(archive, folder, abort).catch((cause: unknown) => {
    const reason = messageOf(cause instanceof TopoplanError ? (cause.cause ?? cause) : cause);
    throw failure('invalid-archive', `The module's source cannot be unpacked: ${reason}.`, {
      path: ['source'],
    });
  });
}

/** One fetch serves a branch, a tag and a commit alike. Credentials travel in variables. */
async function clone(
  { url, ref = 'HEAD' }: ModuleLocation & { kind: 'git' },
  inputs: ValueMap,
  folder: string,
  options: ModuleOptions,
): Promise<void> {
  const nearby = textAt(inputs, 'repository');
  const isLocal =
    nearby !== '' || url.startsWith('file:') || (URL.canParse(url) && isLoopback(new URL(url)));
  if (options.offline && !isLocal) throw whileOffline();
  const authorization = authorizationOf(inputs);
  const settings = [
    ['remote.origin.url', nearby ? resolve(options.workingDirectory, nearby) : url],
    // A link could lead out of the repository, to a file of this machine.
    ['core.symlinks', 'false'],
    ...(authorization ? [[`http.${url}.extraHeader`, `Authorization: ${authorization}`]] : []),
  ];
  const environment = {
    ...mapOf(
      Object.entries(options.environment).filter(
        ([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name),
      ),
    ),
    GIT_TERMINAL_PROMPT: '0',
    GIT_CONFIG_COUNT: `${settings.length}`,
    ...mapOf(settings.map(([key = ''], index) => [`GIT_CONFIG_KEY_${index}`, key])),
    ...mapOf(settings.map(([, value = ''], index) => [`GIT_CONFIG_VALUE_${index}`, value])),
  };
  for (const args of [
    ['init', '--quiet'],
    ['fetch', '--quiet', '--depth=1', '--', 'origin', ref],
    ['checkout', '--quiet', 'FETCH_HEAD'],
  ]) {
    const command = { executable: 'git', args, environment, workingDirectory: folder };
    const { how, diagnostics } = await runProgram(command, 'download-failed', options.abort);
    if (how !== success)
      throw new TopoplanError(diagnostics.map((it) => ({ ...it, path: ['source'] })));
  }
}

function authorizationOf(inputs: ValueMap): string | undefined {
  const login = `${textAt(inputs, 'username')}:${textAt(inputs, 'password')}`;
  return login === ':' ? undefined : `Basic ${Buffer.from(login).toString('base64')}`;
}

function whileOffline(): Error {
  return failure('offline', "The module's source is remote, and topoplan is offline.", {
    path: ['source'],
  });
}

/** An archive often has all under one folder, which `source_path` may or may not name. */
function unwrapped(files: FileTree, path: string): FileTree {
  const paths = Object.keys(files).filter((it) => !/^(\.|__MACOSX\/)/.test(it));
  const [top = ''] = paths[0]?.split('/') ?? [];
  const isWrapped = paths.every((it) => it.startsWith(`${top}/`)) && path.split('/')[0] !== top;
  if (!isWrapped) return files;
  return mapOf(paths.map((it) => [it.slice(top.length + 1), member(files, it) ?? '']));
}
