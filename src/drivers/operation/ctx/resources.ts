import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { systemCodeOf } from '../../../model/diagnostic.js';
import { misuse } from './command-line.js';

/** A file of the blueprint's folder, as it is now. */
export function readResource(blueprintDirectory: string, name: string): Buffer {
  const path = resolve(blueprintDirectory, name);
  if (isAbsolute(name) || relative(blueprintDirectory, path).split(sep)[0] === '..') {
    throw misuse(`${name} is not a path inside the blueprint's folder`);
  }
  try {
    return readFileSync(path);
  } catch (thrown) {
    if (systemCodeOf(thrown) !== 'ENOENT') throw thrown;
    throw misuse(`there is no ${name} in the blueprint's folder, ${blueprintDirectory}`);
  }
}

/** Saves a resource in a new folder that outlasts the script, since a daemon may be reading it. */
export function saveTemporarily(content: Buffer, name: string, parent: string): string {
  const path = join(mkdtempSync(join(parent, 'topoplan-resource-')), basename(name));
  writeFileSync(path, content);
  return path;
}
