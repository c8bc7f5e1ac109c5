import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText } from '../model/equality.js';

/** A larger file is data of some kind, and past the limit on a blueprint anyway. */
const largestCandidate = 32 * 1024 ** 2;

/**
 * Judges by the text, so that a blueprint too broken to parse is still found. A file of types
 * alone, such as a plugin's, is none.
 */
export function looksLikeBlueprint(text: string): boolean {
  const margin = /^\s*\{/.test(text) ? String.raw`[{,]\s*` : '^';
  const has = (key: string): boolean =>
    new RegExp(`${margin}["']?${key}["']?\\s*:`, 'm').test(text);
  const version = /tosca_definitions_version["']?\s*:\s*["']?([\w-]+)/.exec(text)?.[1];
  if (version === undefined) return has('node_templates') && has('imports');
  return version.startsWith('cloudify') && (has('node_templates') || has('imports'));
}

/** The files in a tree that look like blueprints, relative to it. Links to folders are not followed. */
export async function findBlueprints(root: string, folder = ''): Promise<string[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true });
  const found: string[] = [];
  for (const entry of entries.toSorted((a, b) => compareText(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      if (!['.git', '.topoplan', 'node_modules'].includes(entry.name))
        found.push(...(await findBlueprints(root, path)));
    } else if (/\.(ya?ml|json)$/i.test(entry.name) && (await isCandidate(join(root, path)))) {
      found.push(path);
    }
  }
  return found;
}

/** With its NUL bytes dropped, a file in the wrong encoding is found too, and so gets reported. */
async function isCandidate(path: string): Promise<boolean> {
  const status = await stat(path).catch(() => undefined);
  if (!status?.isFile() || status.size > largestCandidate) return false;
  const text = await readFile(path, 'latin1');
  return looksLikeBlueprint(text.replaceAll('\0', '').replace(/^[\x80-\xff]+/, ''));
}
