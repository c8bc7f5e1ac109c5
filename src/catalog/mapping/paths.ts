import { posix } from 'node:path';
import { isUrl } from '../../model/files.js';

/** A written path as `Files` takes it. */
export function filePath(written: string): string {
  return isUrl(written) ? written : posix.normalize(written);
}

/** The one spelling of a local path that may name a folder. */
export function normalPath(written: string): string {
  return posix.normalize(written).replace(/(?<=.)\/$/, '');
}
