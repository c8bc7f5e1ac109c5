import { posix } from 'node:path';
import type { Files, FileTree } from '../../model/files.js';
import { mapOf, member } from '../../model/value.js';
import { isPlaybook, referencesIn } from './references.js';
import { holdsBlueprint, textOf, treeAt } from './trees.js';

const pluginKinds =
  'action become cache callback connection filter inventory lookup strategy test vars';

/** What Ansible finds beside a playbook without being told. */
const conventional = [
  ...'ansible.cfg roles collections group_vars host_vars library module_utils'.split(' '),
  ...pluginKinds.split(' ').map((kind) => `${kind}_plugins`),
];

/** The files that go with a playbook. Undefined if it does not exist. */
export async function filesAround(playbook: string, files: Files): Promise<FileTree | undefined> {
  if (!(await files.exists(playbook))) return undefined;
  const folder = posix.dirname(playbook);
  if (holdsBlueprint(folder)) return filesReached(playbook, files);
  return withoutOtherPlaybooks(playbook, (await treeAt(folder, files)) ?? {});
}

/** Nodes share a folder, and one's playbook must not reinstall the others, nor `stop` the node. */
function withoutOtherPlaybooks(playbook: string, tree: FileTree): FileTree {
  const folder = posix.dirname(playbook);
  const isYaml = (path: string): boolean => /\.ya?ml$/.test(path);
  const textAt = (path: string): string => textOf(member(tree, path) ?? '');
  const others = new Set(
    Object.keys(tree)
      .filter((path) => path !== playbook && posix.dirname(path) === folder && isYaml(path))
      .filter((path) => isPlaybook(textAt(path))),
  );
  if (others.size === 0) return tree;
  const readers = Object.keys(tree).filter(
    (it) => it === playbook || (isYaml(it) && !others.has(it)),
  );
  for (const reader of readers) {
    const text = textAt(reader);
    if (/import_playbook:.*\{\{/.test(text)) return tree;
    const named = [...others].filter((other) => text.includes(posix.basename(other)));
    for (const other of named) others.delete(other);
    readers.push(...named);
  }
  return mapOf(Object.entries(tree).filter(([path]) => !others.has(path)));
}

/** The blueprint's own folder also holds inputs, keys and state, so only what is named is read. */
async function filesReached(playbook: string, files: Files): Promise<FileTree> {
  const top = posix.dirname(playbook);
  const found = new Map<string, string>();
  const wanted = new Set([playbook, ...conventional.map((name) => posix.join(top, name))]);
  for (const place of wanted) {
    for (const [path, content] of Object.entries((await treeAt(place, files)) ?? {})) {
      if (found.has(path)) continue;
      found.set(path, content);
      // A role's names are for its own files, which are all here.
      const isInRole = /^(roles|collections)\//.test(posix.relative(top, path));
      if (isInRole && !textOf(content).includes('playbook_dir')) continue;
      for (const name of referencesIn(path, textOf(content))) {
        for (const next of placesOf(name, top, posix.dirname(path))) wanted.add(next);
      }
    }
  }
  return mapOf(found);
}

/** Where Ansible looks for a name. For a name with a variable in it, that is the folder. */
function placesOf(name: string, top: string, beside: string): string[] {
  if (/^[/~]|:\/\/|[\n\0]/.test(name) || name.length > 200) return [];
  const fixed = name.replace(/[^/]*(\{[{%]|[*?]).*$/, '');
  const bases = [top, beside].flatMap((base) =>
    ['.', 'files', 'templates', ...(fixed === '' ? [] : ['vars', 'tasks'])].map((it) =>
      posix.join(base, it),
    ),
  );
  return bases
    .map((base) => posix.join(base, fixed).replace(/\/$/, ''))
    .filter((path) => !holdsBlueprint(path) && !posix.relative(top, path).startsWith('..'));
}
