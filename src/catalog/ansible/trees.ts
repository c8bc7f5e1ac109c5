import { posix } from 'node:path';
import type { Files, FileTree } from '../../model/files.js';
import { mapOf } from '../../model/value.js';

/** What editors, Python and Ansible leave behind. */
const litter = /(^|\/)(__pycache__\/|\.DS_Store$)|\.(pyc|retry|swp)$|~$/;

/** A file, or all that is under a folder, by paths from the blueprint's folder. */
export async function treeAt(path: string, files: Files): Promise<FileTree | undefined> {
  const tree = await files.readTree(path);
  if (!tree) return undefined;
  const kept = Object.entries(tree).filter(([name]) => !litter.test(name));
  return mapOf(kept.map(([name, content]) => [posix.join(path, name), content]));
}

export function textOf(content: string): string {
  return Buffer.from(content, 'base64').toString();
}

/** A checkout on Windows must neither break a playbook nor plan to run it again. */
export function cleaned(content: string): string {
  const bytes = Buffer.from(content, 'base64').toString('latin1');
  const clean = bytes.replace(/^\xEF\xBB\xBF/, '').replaceAll('\r\n', '\n');
  return Buffer.from(clean, 'latin1').toString('base64');
}

/** Whether a normalized path is the blueprint's own folder, or one around it. */
export function holdsBlueprint(folder: string): boolean {
  return /^(\.|\/|\.\.(\/\.\.)*)$/.test(folder);
}
