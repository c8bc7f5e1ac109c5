import { copyFile, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { create } from 'tar';
import { unlessAbsent } from '../../../model/absence.js';
import { failure, messageOf, TopoplanError } from '../../../model/diagnostic.js';
import { membersAt, textAt, textsAt } from '../fields.js';
import { temporaryDirectoryOf } from '../local-shell.js';
import type { Job } from '../runner.js';
import { inventoryFiles } from './inventory.js';
import { gatherSource } from './source.js';

/** All that the destination is to hold, as a tar archive. Undefined if that is nothing. */
export async function bundleOf(job: Job, destination: string): Promise<Buffer | undefined> {
  const scratch = await mkdtemp(join(temporaryDirectoryOf(job.shell), 'topoplan-bundle-'));
  try {
    const folder = await gatherSource(textAt(job.inputs, 'source'), scratch, job);
    await addOthers(folder, job, destination);
    // To the packer, a name that starts with @ is another archive.
    const names = (await readdir(folder)).map((name) => `./${name}`);
    if (names.length === 0) return undefined;
    const file = join(scratch, 'bundle.tar');
    await create({ cwd: folder, file, portable: true, strict: true }, names);
    return await readFile(file);
  } catch (cause) {
    if (cause instanceof TopoplanError) throw cause;
    const message = `The container's files cannot be gathered: ${messageOf(cause).replace(/\.$/, '')}.`;
    throw failure('file-failed', message, { cause });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function addOthers(folder: string, job: Job, destination: string): Promise<void> {
  // What the source has under that name may be a link to a file of the user's.
  const vacated = async (name: string): Promise<string> => {
    await rm(join(folder, name), { force: true });
    return join(folder, name);
  };
  for (const extra of textsAt(job.inputs, 'extra_files')) {
    const path = resolve(job.shell.workingDirectory, extra);
    if (await unlessAbsent(stat(path))) await copyFile(path, await vacated(basename(path)));
    else job.log(`leaving out ${extra} of extra_files, which does not exist`, 'warning');
  }
  const sources = membersAt(job.inputs, 'ansible_sources');
  if (Object.keys(sources).length === 0) return;
  for (const { name, text, mode } of inventoryFiles(sources, destination)) {
    await writeFile(await vacated(name), text, { mode });
  }
}
