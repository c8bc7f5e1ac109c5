import { failure } from '../../model/diagnostic.js';
import { folderPath, isLocalCall, readModuleFolder } from '../../model/module/folder.js';
import { ownBackend } from '../../model/module/names.js';
import type { Code } from './source.js';

/** Refuses code that is no root module, or whose state is somewhere else already. */
export function checkCode({ files, directory }: Code, overridesBackend: boolean): void {
  const { hasCode, backend } = readModuleFolder(files, directory);
  if (!hasCode) {
    const where = directory === '.' ? 'at its top' : 'at source_path';
    throw failure('missing-module', `The module's source has no .tf file ${where}.`, {
      path: ['source_path'],
    });
  }
  const takeOver = 'run "topoplan import NODE FILE" on any state that exists';
  if (backend !== undefined && !overridesBackend) {
    throw failure('unsupported', 'A Terraform module with a backend of its own is not supported.', {
      path: ['source'],
      hint: `topoplan keeps the state. Remove the ${backend} block or set "backend: {name: ${ownBackend}}", and ${takeOver}.`,
    });
  }
  if (Object.hasOwn(files, folderPath(directory, 'terraform.tfstate'))) {
    throw failure('foreign-state', "The module's folder holds a terraform.tfstate.", {
      path: ['source'],
      hint: `Move it out of the folder, and ${takeOver}.`,
    });
  }
}

/** Whether it, or a folder that it calls, calls a module that must be downloaded. */
export function callsRemoteModule({ files, directory }: Code): boolean {
  const folders = new Set([directory]);
  for (const folder of folders) {
    const { calls } = readModuleFolder(files, folder);
    if (!calls.every(isLocalCall)) return true;
    for (const call of calls) folders.add(folderPath(folder, call));
  }
  return false;
}
