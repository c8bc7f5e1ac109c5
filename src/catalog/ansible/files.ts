import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import { compareText } from '../../model/equality.js';
import type { ExpressionMap } from '../../model/expression.js';
import { isUrl, type FileTree } from '../../model/files.js';
import { mapMembers, mapOf, member } from '../../model/value.js';
import type { Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { normalPath } from '../mapping/paths.js';
import { isEmpty, preview } from '../written/preview.js';
import { earlyItems, earlyText, type Written } from '../written/written.js';
import { argumentOf } from './arguments.js';
import { filesAround } from './playbook-folder.js';
import { cleaned, holdsBlueprint, treeAt } from './trees.js';

export interface Bundle {
  /** The playbook's path, as the blueprint gives it. */
  readonly name: string;
  /** Those that are paths among the files. */
  readonly inputs: ExpressionMap;
  readonly trees: readonly FileTree[];
}

type Part = Omit<Bundle, 'name'>;

const treeOnce = oncePerLowering<Promise<FileTree | undefined>>();
const unionOnce = oncePerLowering<FileTree>();
const treeLabel = oncePerLowering<string>();
const archiveEnding = /\.(zip|tar|tgz|tar\.gz)$/i;

/** A playbook with all that the operation gives it. There are no files while an input is missing. */
export async function bundleOf(site: Site, context: MappingContext): Promise<Bundle | undefined> {
  const [playbook] = ['playbook_path', 'site_yaml_path']
    .map((name) => argumentOf(site, name))
    .filter(({ value }) => !isEmpty(value));
  if (!playbook) return undefined;
  const source = argumentOf(site, 'playbook_source_path');
  const name = earlyText(playbook);
  const root = isEmpty(source.value) ? '' : earlyText(source);
  if (name === undefined || root === undefined)
    return { name: '(playbook)', inputs: {}, trees: [] };

  const isArchive = isUrl(root) || archiveEnding.test(root) || root.startsWith('git@');
  const main = isArchive
    ? await archived(root, normalPath(name), source, context)
    : await unpacked(normalPath(root), normalPath(posix.join(root, name)), playbook, context);
  const trees = [...main.trees];
  const additional = earlyItems(argumentOf(site, 'additional_playbook_files'));
  for (const item of additional) trees.push(...(await named(item, context)).trees);

  const inputs = { ...main.inputs };
  for (const [argument, input] of [
    ['module_path', 'module_folder'],
    ['kerberos_config', 'kerberos_file'],
  ] as const) {
    const written = argumentOf(site, argument);
    const text = preview(written.value);
    if (typeof text !== 'string' || !/^[^/\n][^\n]*$/.test(text)) continue;
    const found = await named(written, context);
    trees.push(...found.trees);
    inputs[input] = found.path;
  }
  return { name, inputs, trees };
}

/** An inventory file or folder, with the variables that lie beside it. */
export function inventoryFiles(
  path: string,
  context: MappingContext,
): Promise<FileTree | undefined> {
  return treeOnce(context, `inventory ${path}`, async () => {
    const isName = path.length < 256 && !holdsBlueprint(path);
    const own = isName ? await treeAt(path, context.files) : undefined;
    if (!own) return undefined;
    const beside = (name: string) => treeAt(posix.join(path, '..', name), context.files);
    return {
      ...(await beside('group_vars')),
      ...(await beside('host_vars')),
      ...mapMembers(own, cleaned),
    };
  });
}

/** One tree for each combination, which instances share so that it is digested once. */
export function unionOf(trees: readonly FileTree[], context: MappingContext): FileTree {
  const key = trees.map((tree) => treeLabel(context, tree, () => randomUUID())).join();
  return unionOnce(context, key, () => {
    const entries = new Map(trees.toReversed().flatMap((tree) => Object.entries(tree)));
    return mapOf([...entries].toSorted(([a], [b]) => compareText(a, b)));
  });
}

async function unpacked(
  root: string,
  path: string,
  written: Written,
  context: MappingContext,
): Promise<Part> {
  const tree = await treeOnce(context, `playbook ${root} ${path}`, async () => {
    const found = holdsBlueprint(root)
      ? await filesAround(path, context.files)
      : await treeAt(root, context.files);
    const content = found && member(found, path);
    return content === undefined ? undefined : { ...found, [path]: cleaned(content) };
  });
  if (tree) return { inputs: { playbook_path: path }, trees: [tree] };
  throw failure('missing-playbook', `The playbook ${path} does not exist.`, written.locate());
}

async function archived(
  root: string,
  path: string,
  written: Written,
  context: MappingContext,
): Promise<Part> {
  const ending = archiveEnding.exec(isUrl(root) ? root.replace(/[?#].*/, '') : root)?.[0];
  if (ending === undefined) {
    const message =
      'A playbook_source_path that is no folder, zip, tar or tar.gz is not supported.';
    const hint = 'For a git repository, give the URL of an archive of it.';
    throw failure('unsupported-operation', message, { ...written.locate(), hint });
  }
  const archive = `.source${ending}`;
  const tree = await treeOnce(context, `archive ${root}`, async () => {
    const content = (await context.files.readTree(isUrl(root) ? root : normalPath(root)))?.[''];
    return content === undefined ? undefined : { [archive]: content };
  });
  if (tree) return { inputs: { playbook_path: path, archive }, trees: [tree] };
  throw failure('missing-playbook', 'The playbook_source_path does not exist.', written.locate());
}

async function named(
  written: Written,
  context: MappingContext,
): Promise<{ path: string | null; trees: FileTree[] }> {
  const text = earlyText(written);
  if (text === undefined) return { path: null, trees: [] };
  const path = normalPath(text);
  if (holdsBlueprint(path)) {
    const message = `${written.path[0]} names the blueprint's whole folder, which may hold secrets.`;
    const hint = 'Name the files and folders in it that the playbook needs.';
    throw failure('unsupported-operation', message, { ...written.locate(), hint });
  }
  const tree = await treeOnce(context, `file ${path}`, () => treeAt(path, context.files));
  if (tree) return { path, trees: [tree] };
  throw failure('missing-file', `${path} does not exist.`, written.locate());
}
