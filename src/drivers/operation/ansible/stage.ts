import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isTemplate, keyVariables, namesInventoryFile } from '../../../model/ansible.js';
import { isKeyText } from '../../../model/credentials.js';
import { failure, messageOf } from '../../../model/diagnostic.js';
import type { FileTree } from '../../../model/files.js';
import { pythonText } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import { isMap, mapMembers, mapOf, type Value, type ValueMap } from '../../../model/value.js';
import { extract } from '../../../plugin/extraction.js';
import { textAt } from '../fields.js';
import { variablesJson } from './values.js';

/** The private folder of one run: the task's files, and those that are written for Ansible. */
export class Stage {
  readonly folder: string;
  readonly #blueprint: string;
  readonly #project: string;
  readonly #templates: readonly string[];
  readonly #keys = new Map<string, string>();

  /** `project` is where the paths of keys start. */
  constructor(folder: string, files: FileTree, project: string, templates: readonly string[]) {
    const climbs = Object.keys(files).map((path) => path.split('/').lastIndexOf('..') + 1);
    const depth = climbs.reduce((most, it) => Math.max(most, it), 0);
    this.folder = folder;
    this.#blueprint = join(folder, 'files', '_/'.repeat(depth));
    this.#project = project;
    this.#templates = templates;
    mkdirSync(this.#blueprint, { recursive: true });
    for (const [path, content] of Object.entries(files)) {
      const bytes = Buffer.from(content, 'base64');
      this.write(
        this.placeOf(path),
        bytes,
        bytes.toString('latin1', 0, 2) === '#!' ? 0o755 : 0o644,
      );
    }
  }

  /** Takes a path among the task's files. */
  placeOf(path: string): string {
    return isAbsolute(path) ? join(this.folder, 'root', path) : join(this.#blueprint, path);
  }

  /** Takes a path from the stage's folder, or an absolute one, and gives the absolute. */
  write(path: string, content: string | Buffer, mode = 0o600): string {
    const file = resolve(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  }

  /** Unpacks the archive that the playbook is in, if it is in one. */
  async playbookOf(inputs: ValueMap, signal: AbortSignal): Promise<string> {
    const [path, archive] = [textAt(inputs, 'playbook_path'), textAt(inputs, 'archive')];
    if (archive === '') return this.placeOf(path || 'site.yml');
    const root = join(this.folder, 'source');
    mkdirSync(root);
    await extract(this.placeOf(archive), root, signal).catch((cause: unknown) => {
      throw failure(
        'invalid-archive',
        `playbook_source_path cannot be unpacked: ${messageOf(cause)}.`,
        { cause },
      );
    });
    // An archive of a repository has it in one folder.
    const tops = readdirSync(root).filter((name) => name !== '__MACOSX');
    const places = ['.', ...(tops.length === 1 ? tops : [])].map((top) => join(root, top, path));
    const found = places.findLast((place) => place.startsWith(`${root}/`) && existsSync(place));
    if (found !== undefined) return found;
    throw failure('missing-playbook', `The archive in playbook_source_path has no ${path}.`);
  }

  /** An inventory that has no file yet is written beside the playbook, as `group_vars` are there. */
  inventoryOf(sources: Value, inputs: ValueMap, playbook: string): string {
    const file = textAt(inputs, 'inventory_file');
    if (file !== '') return this.placeOf(file);
    const given = reveal(sources).value;
    const place = join(dirname(playbook), 'topoplan-inventory');
    if (isMap(given)) return this.writeVariables(place, given);
    const text = pythonText(given);
    if (!namesInventoryFile(text)) {
      const isHostList = /^[^\s=]+,$|^[^\s=,]+(, ?[^\s=,]+)+,?$/.test(text);
      return this.write(
        place,
        isHostList ? text.replaceAll(',', '\n') : text.replace(/^\uFEFF/, ''),
      );
    }
    const path = resolve(this.#project, text);
    if (existsSync(path)) return path;
    throw failure('missing-inventory', `The inventory ${pythonText(sources)} does not exist.`);
  }

  writeVariables(path: string, variables: ValueMap): string {
    const withKeyFiles = (value: Value): Value => {
      if (!isMap(value)) return value;
      const set = Object.entries(value).filter(
        ([name, it]) => !keyVariables.includes(name) || (it ?? '') !== '',
      );
      return mapMembers(mapOf(set), (it, name) =>
        keyVariables.includes(name) ? this.keyFile(pythonText(it), name) : withKeyFiles(it),
      );
    };
    return this.write(path, variablesJson(withKeyFiles(reveal(variables).value), this.#templates));
  }

  /** `key` is a key's text or path. A message never shows it, as it may be a damaged key. */
  keyFile(key: string, setting: string): string {
    if (isKeyText(key)) {
      // OpenSSH takes no key that has CRLF or lacks its last newline.
      const text = `${key.replaceAll('\r\n', '\n').trim()}\n`;
      const file = this.#keys.get(key) ?? this.write(`keys/${this.#keys.size}`, text);
      this.#keys.set(key, file);
      return file;
    }
    if (key.startsWith('~') || isTemplate(key)) return key;
    const path = resolve(this.#project, key);
    if (existsSync(path) && statSync(path).isFile()) return path;
    throw failure(
      'ssh-credentials',
      `${setting} is neither a private key nor the path of a file.`,
      {
        hint: "A relative path starts at the project's folder.",
      },
    );
  }
}
