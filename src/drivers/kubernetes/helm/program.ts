import { chmod, mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { unlessAbsent } from '../../../model/absence.js';
import { failure, messageOf, warning } from '../../../model/diagnostic.js';
import { sha256 } from '../../../model/digest.js';
import type { Warn } from '../../../model/driver.js';
import { displayUrl, downloadFailure, downloadFile, isLoopback } from '../../../plugin/download.js';
import { extract } from '../../../plugin/extraction.js';
import { findOnPath } from '../../../plugin/search-path.js';
import type { ReleaseOptions } from './options.js';

export interface Wanted {
  readonly path: string | undefined;
  readonly source: string | undefined;
}

/** The file that is named, or else the one in the archive, or else the one on PATH. */
export async function findHelm(
  { path, source }: Wanted,
  options: ReleaseOptions,
  warn: Warn,
): Promise<string> {
  const named = path && resolve(options.workingDirectory, path);
  if (named && (await isFile(named))) return named;
  let problem = named ? `There is no file ${path}.` : '';
  try {
    if (source) return await fromArchive(source, options);
  } catch (thrown) {
    options.abort.throwIfAborted();
    problem = messageOf(thrown);
  }
  const found = await findOnPath('helm', options.environment, options.workingDirectory);
  if (found === undefined) {
    throw failure('missing-helm', `${problem} There is no helm on PATH.`.trim(), {
      path: ['helm'],
      hint: 'Install Helm, or name the program in helm_config.executable_path.',
    });
  }
  if (problem) warn(warning('helm-from-path', `${problem} The helm on PATH is used instead.`));
  return found;
}

async function fromArchive(source: string, options: ReleaseOptions): Promise<string> {
  const file = join(options.cacheDirectory, 'helm', 'programs', sha256(source), 'helm');
  if (await isFile(file)) return file;
  if (!URL.canParse(source)) throw new Error('The source of helm is not a URL.');
  const url = new URL(source);
  if (isForAnotherMachine(url)) throw new Error(`${displayUrl(url)} is for another platform.`);
  if (options.offline && !isLoopback(url)) {
    throw new Error(`${displayUrl(url)} is not cached, and topoplan is offline.`);
  }
  await mkdir(dirname(file), { recursive: true });
  const draft = await mkdtemp(`${file}.`);
  try {
    const archive = join(draft, url.pathname.endsWith('.zip') ? 'helm.zip' : 'helm.tar.gz');
    const digest = await downloadFile(url, archive, { signal: options.abort });
    if (digest === undefined) throw downloadFailure(url, 'the server answered 404');
    await extract(archive, draft, options.abort);
    const entries = await readdir(draft, { recursive: true, withFileTypes: true });
    const program = entries.find((entry) => entry.isFile() && entry.name === 'helm');
    if (!program) throw new Error(`${displayUrl(url)} holds no program named helm.`);
    await chmod(join(program.parentPath, 'helm'), 0o755);
    await rename(join(program.parentPath, 'helm'), file);
    return file;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** Helm's archives name their platform, and Cloudify's default is the one for Linux on amd64. */
function isForAnotherMachine(url: URL): boolean {
  const named = /(linux|darwin|windows)-(amd64|arm64)/.exec(basename(url.pathname))?.[0];
  const own = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  return named !== undefined && named !== own;
}

async function isFile(path: string): Promise<boolean> {
  return (await unlessAbsent(stat(path)))?.isFile() ?? false;
}
