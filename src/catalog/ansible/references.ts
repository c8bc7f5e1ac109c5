import { isList, isMap, member, type Value } from '../../model/value.js';
import { parseYaml } from '../../model/yaml.js';

/** The keywords and module arguments whose value is a file on the machine that runs Ansible. */
const fileKeyword =
  /^(?:ansible\.\w+\.)?(src|file|dir|script|role|roles|vars_files|include|include_(tasks|vars)|import_(playbook|tasks)|with_(file|fileglob|first_found))$/;
const loopKeyword = /^(loop|with_items)$/;
const freeForm = /(?:^|\s)(?:src|file|dir)=["']?((?:\{\{.*?\}\}|[^\s"'])+)/g;
const lookup =
  /\b(?:lookup|query|q)\(\s*["'](?:[\w.]+\.)?(?:file|template)["']\s*,\s*["']([^"']+)/g;
const jinjaImport = /\{%-?\s*(?:include|import|extends|from)\s+["']([^"']+)/g;

/** The names of files that a playbook, a list of tasks or a template seems to read. */
export function referencesIn(path: string, text: string): string[] {
  const inTemplates = [lookup, jinjaImport].flatMap((pattern) => captures(text, pattern));
  const inTasks = /\.ya?ml$/.test(path) ? namesIn(documentOf(text)) : [];
  return [...inTemplates, ...inTasks].map((name) =>
    name.replace(/^\{\{ *playbook_dir *\}\}\//, ''),
  );
}

export function isPlaybook(text: string): boolean {
  const plays = documentOf(text);
  const isPlay = (play: Value): boolean =>
    isMap(play) && Object.keys(play).some((key) => /^hosts$|\bimport_playbook$/.test(key));
  return isList(plays) && plays.length > 0 && plays.every(isPlay);
}

/** Null for what is no YAML, which is Ansible's to report. */
function documentOf(text: string): Value {
  return parseYaml(text.replace(/(?<=\s)!(vault|unsafe)\b/g, ''), '').value;
}

function namesIn(value: Value): string[] {
  if (typeof value === 'string') return captures(value, freeForm);
  if (isList(value)) return value.flatMap(namesIn);
  if (!isMap(value) || member(value, 'remote_src') === true) return [];
  const entries = Object.entries(value);
  const names = entries.flatMap(([key, part]) => [
    ...(fileKeyword.test(key) ? textsOf(part).flatMap((text) => wordsOf(key, text)) : []),
    ...namesIn(part),
  ]);
  const items = entries.flatMap(([key, part]) => (loopKeyword.test(key) ? textsOf(part) : []));
  const item = /\{\{ *item *\}\}/;
  return names.flatMap((name) =>
    item.test(name) && items.length > 0 ? items.map((it) => name.replace(item, () => it)) : [name],
  );
}

/** A script's name is followed by its arguments. */
function wordsOf(key: string, text: string): string[] {
  return key.endsWith('script') ? captures(text, /^((?:\{\{.*?\}\}|\S)+)/g) : [text];
}

function textsOf(value: Value): string[] {
  if (isList(value)) return value.flatMap(textsOf);
  return typeof value === 'string' ? [value] : [];
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name = '']) => name);
}
