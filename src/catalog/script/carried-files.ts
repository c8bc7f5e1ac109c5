import { diagnosticsOf, warning } from '../../model/diagnostic.js';
import type { FileTree } from '../../model/files.js';
import { resourceKey } from '../../model/script-program.js';
import { mapOf } from '../../model/value.js';
import type { MappingContext } from '../mapping.js';

/** State holds a copy for each instance, so each file or folder that a task carries must be small. */
const mostBytes = 256 * 1024;

const methods = String.raw`((?:download|get)[-_]resource(?:[-_]and[-_]render)?|download[-_]directory)`;
const shellCall = new RegExp(
  String.raw`\bctx[ \t]+(?:-j[ \t]+)?${methods}(?:[ \t]|\\\n)+` +
    String.raw`(?:"([^"$\x60\n]+)"|'([^'\n]+)'|([\w./-]+))(?![^\s)\x60;|&>])`,
  'g',
);
const pythonCall = new RegExp(
  String.raw`\.${methods}\(\s*(?:\w+_path\s*=\s*)?[ru]?(?:"([^"\\\n]+)"|'([^'\\\n]+)')\s*[,)]`,
  'g',
);

export interface Carried {
  /** By `resourceKey`. The key `FOLDER/` says that all of that folder is here. */
  readonly files: FileTree;
  /** The text of those that are rendered, by path. */
  readonly templates: ReadonlyMap<string, string>;
  /** Those that are absent or too large, from the project's folder. */
  readonly leftOut: readonly string[];
}

/** The files that a script fetches with `ctx`, where it spells the path out. */
export async function carryFiles(code: string, context: MappingContext): Promise<Carried> {
  const files = new Map<string, string>();
  const templates = new Map<string, string>();
  const leftOut = new Set<string>();
  for (const call of [...code.matchAll(shellCall), ...code.matchAll(pythonCall)]) {
    const [, method = '', double, single, bare] = call;
    const key = resourceKey(double ?? single ?? bare ?? '');
    if (key === undefined) continue;
    const tree = await readSmallTree(key, context);
    if (!tree) leftOut.add(context.projectPath(key));
    const { '': content, ...children } = tree ?? {};
    if (content !== undefined) {
      files.set(key, content);
      if (method.endsWith('render')) templates.set(key, Buffer.from(content, 'base64').toString());
    } else if (tree) {
      files.set(`${key}/`, '');
      const parent = key === '.' ? '' : `${key}/`;
      for (const [path, child] of Object.entries(children)) files.set(parent + path, child);
    }
  }
  return { files: mapOf(files), templates, leftOut: [...leftOut] };
}

async function readSmallTree(path: string, context: MappingContext): Promise<FileTree | undefined> {
  try {
    const tree = await context.files.readTree(path, mostBytes);
    // One that was read for another purpose comes whatever its size.
    const sizes = Object.values(tree ?? {}).map((it) => Buffer.byteLength(it, 'base64'));
    if (sizes.reduce((sum, size) => sum + size, 0) <= mostBytes) return tree;
  } catch (thrown) {
    if (diagnosticsOf(thrown)[0]?.code !== 'file-too-large') throw thrown;
  }
  const message = `${path}, which a script fetches, is over ${mostBytes / 1024} KiB, so state does not keep it.`;
  const hint =
    "It is read from the blueprint's folder when needed, and an edit to it plans nothing.";
  context.warn(warning('unkept-files', message, { hint }));
  return undefined;
}
