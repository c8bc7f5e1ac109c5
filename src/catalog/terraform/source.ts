import { posix } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import { concealExpression, type Expression, type ExpressionMap } from '../../model/expression.js';
import type { FileTree } from '../../model/files.js';
import {
  folderPath,
  isLocalCall,
  readModuleFolder,
  type ModuleFolder,
} from '../../model/module/folder.js';
import { isRepositoryPath, parseLocation } from '../../model/module/location.js';
import { conceal } from '../../model/secret.js';
import { isMap, mapOf, Unknown } from '../../model/value.js';
import type { MappingContext } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { normalPath } from '../mapping/paths.js';
import { filledMembers, isEmpty, partAt, peek } from '../written/preview.js';
import { earlyText, inside, mistyped, requireKeys, type Written } from '../written/written.js';

export interface Source {
  /** `source` and `source_path`, with `files` and `base` or with what fetching needs. */
  readonly inputs: ExpressionMap;
  readonly credentials: readonly Expression[];
  /** For a module in a folder. */
  readonly declares?: ModuleFolder;
}

export async function sourceOf(config: Written, context: MappingContext): Promise<Source> {
  const source = inside(config, 'source');
  const isSpecified = isMap(peek(source.value));
  if (isSpecified) requireKeys(source, ['location', 'username', 'password', 'source_path']);
  const location = isSpecified ? inside(source, 'location') : source;
  const hasOwnPath = isSpecified && !isEmpty(partAt(source.value, 'source_path'));
  const path = inside(hasOwnPath ? source : config, 'source_path');
  const inputs = { source: location.value, ...filledMembers({ source_path: path.value }) };

  const text = peek(location.value);
  if (!(text instanceof Unknown) && (typeof text !== 'string' || text === '')) {
    throw mistyped(location, 'a folder, an archive or a URL');
  }
  const parsed = typeof text === 'string' ? parseLocation(text) : undefined;
  if (parsed?.kind !== 'path') {
    const given = (key: string): Expression => (isSpecified ? partAt(source.value, key) : null);
    const password = given('password');
    const isNearby = parsed?.kind === 'git' && isRepositoryPath(parsed.url);
    const repository = isNearby ? context.projectPath(parsed.url) : null;
    const isSigned =
      typeof text === 'string' && /^(git::)?https?:\/\/([^/]*@|[^?]*\?(?!ref=[^&]*$))/.test(text);
    const access = filledMembers({
      ...(isSigned && { source: concealExpression(location.value) }),
      username: given('username'),
      password: isEmpty(password) ? null : concealExpression(password),
      repository,
    });
    return {
      inputs: { ...inputs, ...access },
      credentials: [password, isSigned ? location.value : null],
    };
  }
  const root = normalPath(earlyText(location) ?? '');
  const directory = isEmpty(path.value) ? '.' : folderPath(earlyText(path) ?? '');
  const local = await readOnce(context, `${root}\n${directory}`, () =>
    readLocal(root, directory, context),
  );
  if (local) return { ...local, inputs: { ...inputs, ...local.inputs } };
  throw failure('missing-module', `There is no folder or archive ${root}.`, {
    ...location.locate(),
    hint: "Give a path from the blueprint's folder, the URL of an archive, or git::URL?ref=TAG.",
  });
}

const readOnce = oncePerLowering<Promise<Source | undefined>>();

/** Files may hold credentials, as a tfvars often does, so they travel as one secret. */
async function readLocal(
  root: string,
  directory: string,
  context: MappingContext,
): Promise<Source | undefined> {
  const tree = await context.files.readTree(root);
  if (!tree) return undefined;
  if (Object.hasOwn(tree, '')) {
    return { inputs: { files: conceal(JSON.stringify(tree)) }, credentials: [] };
  }
  const files = await withCalledFolders(tree, root, directory, context);
  // The folders above the source become real ones, so that each `../` leads where it did.
  const climbs = Object.keys(files).map((path) => path.split('/').lastIndexOf('..') + 1);
  const base = folderPath('_/'.repeat(climbs.reduce((a, b) => Math.max(a, b), 0)));
  const placed = mapOf(Object.entries(files).map(([path, it]) => [folderPath(base, path), it]));
  return {
    inputs: { files: conceal(JSON.stringify(placed)), ...(base !== '.' && { base }) },
    credentials: [],
    declares: readModuleFolder(files, directory),
  };
}

/** Adds the folders outside the source that the module calls, directly or not. */
async function withCalledFolders(
  tree: FileTree,
  root: string,
  directory: string,
  context: MappingContext,
): Promise<FileTree> {
  let files = tree;
  const folders = new Set([directory]);
  for (const folder of folders) {
    if (folder.split('/')[0] === '..') {
      const found = Object.entries((await context.files.readTree(posix.join(root, folder))) ?? {});
      files = { ...files, ...mapOf(found.map(([path, it]) => [folderPath(folder, path), it])) };
    }
    for (const call of readModuleFolder(files, folder).calls.filter(isLocalCall)) {
      folders.add(folderPath(folder, call));
    }
  }
  return files;
}
