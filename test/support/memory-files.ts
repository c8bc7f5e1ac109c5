import type { Files } from '../../src/model/files.js';
import { member } from '../../src/model/value.js';

/** Files that are held in memory, by path. */
export function memoryFiles(texts: { readonly [path: string]: string }): Files {
  return {
    read: (path) => Promise.resolve(member(texts, path)),
    exists: (path) => Promise.resolve(Object.hasOwn(texts, path)),
    readTree: (root) => {
      const tree = Object.entries(texts)
        .filter(([path]) => path === root || path.startsWith(`${root}/`))
        .map(
          ([path, text]) =>
            [path.slice(root.length + 1), Buffer.from(text).toString('base64')] as const,
        );
      return Promise.resolve(tree.length === 0 ? undefined : Object.fromEntries(tree));
    },
  };
}
