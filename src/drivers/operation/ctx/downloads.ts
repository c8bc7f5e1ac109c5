import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { diagnosticsOf } from '../../../model/diagnostic.js';
import { pythonText } from '../../../model/python-text.js';
import { reachOf } from '../../../model/script-language.js';
import { isMap, type Value, type ValueMap } from '../../../model/value.js';
import type { Disk } from '../site.js';
import { misuse } from './command-line.js';
import type { Resources } from './resources.js';
import { method, type Parts } from './tree.js';

export interface Downloader {
  readonly resources: Resources;
  readonly disk: Disk;
  /** The caller's working folder. */
  readonly directory: string;
  /** `ctx` for a template, with so many levels of relationships. */
  describe(levels: number): ValueMap;
}

/** The calls that hand a script the blueprint's files. */
export function downloadParts(downloader: Downloader): Parts {
  const { resources, disk, directory } = downloader;
  const read = (name: Value): Promise<Buffer> => resources.file(pathOf(name));
  const render = async (name: Value, variables: Value): Promise<Buffer> =>
    rendered(await read(name), pathOf(name), variables, downloader);
  const save = async (content: Buffer, name: Value, target: Value): Promise<string> => {
    const path = target
      ? posix.resolve(directory, pythonText(target))
      : posix.join(await disk.makeTemporaryFolder(), posix.basename(pathOf(name)));
    await disk.writeFile(path, content);
    return path;
  };
  return {
    get_resource: method(['resource_path'], read),
    get_resource_and_render: method(['resource_path', 'template_variables'], render),
    download_resource: method(['resource_path', 'target_path'], async (name, target) =>
      save(await read(name), name, target),
    ),
    download_resource_and_render: method(
      ['resource_path', 'target_path', 'template_variables'],
      async (name, target, variables) => save(await render(name, variables), name, target),
    ),
    download_directory: method(['directory_path', 'target_path'], (name, target) =>
      saveFolder(pathOf(name), target, downloader),
    ),
  };
}

function pathOf(name: Value): string {
  if (typeof name !== 'string' || name === '') throw misuse('the path of a resource is needed');
  return name;
}

/** As in Cloudify, each file keeps its path but for the first folder in `name`. */
async function saveFolder(name: string, target: Value, downloader: Downloader): Promise<string> {
  const { resources, disk, directory } = downloader;
  const files = await resources.list(name);
  const [top = ''] = posix.normalize(name).split('/');
  const root = target
    ? posix.resolve(directory, pythonText(target))
    : await disk.makeTemporaryFolder();
  const placeOf = (file: string): string => posix.join(root, posix.relative(top, file));
  for (const folder of new Set([root, ...files.map((file) => posix.dirname(placeOf(file)))])) {
    await disk.makeFolder(folder);
  }
  for (const file of files) await disk.writeFile(placeOf(file), await resources.file(file));
  return root;
}

/** Cloudify leaves a file with no template syntax as it is, with its last line end. */
async function rendered(
  content: Buffer,
  name: string,
  given: Value,
  downloader: Downloader,
): Promise<Buffer> {
  const variables = given ?? {};
  if (!isMap(variables)) throw misuse('template_variables must be a map');
  if (Object.hasOwn(variables, 'ctx')) throw misuse('template_variables may not have a key "ctx"');
  const template = content.toString();
  if (!/\{[{%#]/.test(template)) return content;
  if (!isUtf8(content)) throw misuse(`${name} cannot be rendered: it is not UTF-8`);

  const { rendererFor } = await import('../../../model/jinja.js');
  const render = await rendererFor(template);
  const ctx = downloader.describe(levelsOf(template));
  try {
    return Buffer.from(render(template, { ...variables, ctx }, name));
  } catch (thrown) {
    const [found] = diagnosticsOf(thrown);
    throw misuse(`${name}:${found?.line ?? 1}: ${found?.message}`);
  }
}

/** A template goes down one level of relationships for each time that it names them, at most. */
function levelsOf(template: string): number {
  const mentions = template.match(/\.relationships\b|\[.relationships.\]/g)?.length ?? 0;
  return reachOf(template) === 'all' ? mentions : Math.min(mentions, 1);
}
