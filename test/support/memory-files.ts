import type { Files } from '../../src/model/files.js';
import { member } from '../../src/model/value.js';

/** Files that are held in memory, by path. */
export function memoryFiles(texts: { readonly [path: string]: string }): Files {
  return {
    read: (path) => Promise.resolve(member(texts, path)),
    exists: (path) => Promise.resolve(Object.hasOwn(texts, path)),
  };
}
