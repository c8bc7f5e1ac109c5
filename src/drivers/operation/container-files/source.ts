import { cp, mkdir, readdir, realpath, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { isUrl, type FileTree } from '../../../model/files.js';
import { member } from '../../../model/value.js';
import { displayUrl, downloadFailure, downloadFile } from '../../../plugin/download.js';
import { extract } from '../../../plugin/extraction.js';
import type { Job } from '../runner.js';

const archiveName = /\.(zip|tar|gz|tgz)$/;

/** Puts a copy of what the source holds in a folder under `scratch`, and gives that folder. */
export async function gatherSource(source: string, scratch: string, job: Job): Promise<string> {
  const [fetched, unpacked] = [join(scratch, 'fetched'), join(scratch, 'unpacked')];
  await Promise.all([mkdir(fetched), mkdir(unpacked)]);
  if (source === '') return fetched;
  const file = await fetchInto(fetched, source, job);
  if (file === undefined || !archiveName.test(file)) return fetched;
  await extract(file, unpacked, job.signal);

  // The plugin leaves out the one folder that holds all of an archive, but only for a download.
  const [first, ...others] = await readdir(unpacked, { withFileTypes: true });
  const isWrapped = isUrl(source) && others.length === 0 && first?.isDirectory() === true;
  return isWrapped ? join(unpacked, first.name) : unpacked;
}

/** Gives the path of the copy, if the source is a single file. */
async function fetchInto(folder: string, source: string, job: Job): Promise<string | undefined> {
  if (isUrl(source)) return download(new URL(source), folder, job);
  const file = join(folder, basename(source));
  if (isAbsolute(source)) {
    const isFolder = (await stat(source)).isDirectory();
    const filter = (path: string): boolean => basename(path) !== '.git';
    const options = { recursive: true, verbatimSymlinks: true, filter };
    await cp(await realpath(source), isFolder ? folder : file, options);
    return isFolder ? undefined : file;
  }
  if (Object.keys(job.files).length === 0) {
    throw failure('missing-file', 'The source has no files that the plan has read.', {
      hint: 'A source that is secret, or known only at apply, must be a URL or an absolute path.',
    });
  }
  const single = member(job.files, '');
  await layOut(single === undefined ? job.files : { [basename(source)]: single }, folder);
  return single === undefined ? undefined : file;
}

async function download(url: URL, folder: string, { shell, signal }: Job): Promise<string> {
  if (shell.downloads?.isOffline) {
    throw failure('offline', `${displayUrl(url)} cannot be fetched, as topoplan is offline.`);
  }
  const file = join(folder, basename(url.pathname) || 'download');
  const digest = await downloadFile(url, file, { signal, allowsHttp: true });
  if (digest === undefined) throw downloadFailure(url, 'it does not exist');
  return file;
}

/** A plan keeps no modes, so a file is a program if its first line names an interpreter. */
async function layOut(files: FileTree, folder: string): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    const bytes = Buffer.from(content, 'base64');
    await mkdir(dirname(join(folder, path)), { recursive: true });
    const mode = bytes.toString('latin1', 0, 2) === '#!' ? 0o755 : 0o644;
    await writeFile(join(folder, path), bytes, { mode });
  }
}
