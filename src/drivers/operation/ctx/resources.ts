import { readFileSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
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
