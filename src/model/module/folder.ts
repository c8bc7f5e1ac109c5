import { posix } from 'node:path';
import type { FileTree } from '../files.js';
import { parseJson } from '../json.js';
import { isList, isMap, type Value } from '../value.js';
import { outlineHcl, type Block, type Body } from './hcl-outline.js';

/** What the files of one module declare. */
export interface ModuleFolder {
  readonly hasCode: boolean;
  /** The `source` of each module that it calls. */
  readonly calls: readonly string[];
  /** The kind of backend that keeps its state, unless that is the default one. */
  readonly backend: string | undefined;
  readonly sensitiveVariables: ReadonlySet<string>;
  readonly textVariables: ReadonlySet<string>;
}

const codeFile = /^[^.#].*\.(tf|tofu)(\.json)?$/;

/** `directory` is a normalized path in the tree, or `.`. */
export function readModuleFolder(files: FileTree, directory: string): ModuleFolder {
  const code = Object.entries(files).filter(
    ([path]) => posix.dirname(path) === directory && codeFile.test(posix.basename(path)),
  );
  const blocks = code.flatMap(([path, content]) => {
    const text = Buffer.from(content, 'base64').toString();
    return (path.endsWith('.json') ? outlineJson(text) : outlineHcl(text)).blocks;
  });
  const ofType = (type: string): Block[] => blocks.filter((block) => block.type === type);
  const variablesWith = (name: string, value: string): Set<string> =>
    new Set(
      ofType('variable')
        .filter(({ attributes }) => attributes.get(name) === value)
        .flatMap(({ labels }) => labels),
    );
  return {
    hasCode: code.length > 0,
    calls: ofType('module').flatMap(({ attributes }) => attributes.get('source') ?? []),
    backend: ofType('terraform').flatMap((block) => block.blocks.flatMap(backendIn))[0],
    sensitiveVariables: variablesWith('sensitive', 'true'),
    textVariables: variablesWith('type', 'string'),
  };
}

export function isLocalCall(source: string): boolean {
  return /^\.\.?(\/|$)/.test(source);
}

/** The path without dots and a last slash, or `.`. */
export function folderPath(...steps: readonly string[]): string {
  return posix.join('.', ...steps).replace(/\/$/, '');
}

function backendIn({ type, labels: [kind], attributes }: Block): string[] {
  if (type === 'cloud') return [type];
  const isDefault = kind === 'local' && attributes.size === 0;
  return type === 'backend' && kind !== undefined && !isDefault ? [kind] : [];
}

/** JSON does not tell a block from an attribute, so each block that matters is listed here. */
const labelCounts = new Map([
  ['terraform', 0],
  ['cloud', 0],
  ['backend', 1],
  ['module', 1],
  ['variable', 1],
]);

function outlineJson(text: string): Body {
  try {
    return bodyOf(parseJson(text.replace(/^\uFEFF/, '')));
  } catch {
    return { attributes: new Map(), blocks: [] };
  }
}

function bodyOf(json: Value): Body {
  const members = membersOf(json);
  const blocks = members.flatMap(([type, content]): Block[] => {
    if (!labelCounts.has(type)) return [];
    if (labelCounts.get(type) === 0) return [{ type, labels: [], ...bodyOf(content) }];
    return membersOf(content).map(([label, body]) => ({ type, labels: [label], ...bodyOf(body) }));
  });
  const scalars = members.flatMap(([name, value]) =>
    typeof value === 'object' ? [] : [[name, String(value)] as const],
  );
  return { attributes: new Map(scalars), blocks };
}

/** A list of objects stands for all their members. */
function membersOf(json: Value): [string, Value][] {
  if (isList(json)) return json.flatMap(membersOf);
  return isMap(json) ? Object.entries(json) : [];
}
