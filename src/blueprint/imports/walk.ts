import { error, hasErrors, type Locate } from '../../model/diagnostic.js';
import type { Files } from '../../model/files.js';
import type { Library, LibraryEntry } from '../../model/library.js';
import { limitExceeded, limits } from '../../model/limits.js';
import { suggest } from '../../model/suggestion.js';
import type { ProviderImport } from '../../model/topology.js';
import { isMap, type Value } from '../../model/value.js';
import { parseYaml, type ParsedYaml } from '../../model/yaml.js';
import type { Report } from '../report.js';
import { Fragment, type Source } from '../syntax/fragment.js';
import { newestVersion, readVersion, versionName } from '../syntax/version.js';
import type { DslVersion } from '../syntax/version.js';
import { documentOf } from './built-in.js';
import { importLines, missingNames, missingTypes, refuseImport, type ImportLine } from './lines.js';
import { folderOf, isRemote, placesOfImport } from './locations.js';
import { checkPluginProperties } from './plugin-properties.js';
import { addProvider, providerPrefix } from './providers.js';

export interface ImportOptions {
  readonly files: Files;
  readonly library: Library;
  /** The name by which diagnostics call a file. */
  readonly display?: (path: string) => string;
  /** The main file of each blueprint that a `blueprint:ID` import may name. */
  readonly blueprints?: ReadonlyMap<string, string>;
}

export interface Document {
  readonly root: Fragment;
  /** Whether this is Cloudify's base types, or a copy of them. */
  readonly isBase: boolean;
}

/** An import of a built-in plugin. */
export interface PluginImport {
  readonly name: string;
  /** Whether it gives values to the plugin's properties. */
  readonly hasProperties: boolean;
  readonly locate: Locate;
}

export interface Imports {
  readonly version: DslVersion;
  /** Breadth first, the main file first. */
  readonly documents: readonly Document[];
  readonly providers: ReadonlyMap<string, ProviderImport>;
  readonly plugins: readonly PluginImport[];
  readonly mainFolder: string;
  /** The folder of each `blueprint:` import, by namespace. */
  readonly blueprintFolders: ReadonlyMap<string, string>;
}

interface Visit extends Document {
  readonly path: string;
  readonly depth: number;
}

interface Request extends ImportLine {
  readonly importer: Visit;
}

/** Reads a blueprint's files. */
export class ImportWalk {
  readonly #options: ImportOptions;
  readonly #report: Report;
  readonly #visits: Visit[] = [];
  /** `undefined` for a file that does not exist. */
  readonly #parsed = new Map<string, ParsedYaml | undefined>();
  /** The namespaces under which each path or built-in document has been loaded. */
  readonly #loaded = new Map<Value, Set<string | undefined>>();
  readonly #providers = new Map<string, ProviderImport>();
  readonly #plugins: PluginImport[] = [];
  readonly #unsupported = new Set<string>();
  readonly #blueprintFolders = new Map<string, string>();
  readonly #main: string;
  #version = newestVersion;

  constructor(main: string, options: ImportOptions, report: Report) {
    this.#main = main;
    this.#options = options;
    this.#report = report;
  }

  /** `undefined` when not even the main file could be read. */
  async run(): Promise<Imports | undefined> {
    const root = await this.#readMain();
    if (!root) return undefined;
    this.#isNew(this.#main, undefined);
    this.#visits.push({ root, isBase: declaresRoot(root.value), path: this.#main, depth: 0 });
    for (const visit of this.#visits) {
      const checking = { report: this.#report, version: this.#version };
      for (const line of importLines(visit.root, visit.depth === 0, checking)) {
        await this.#follow({ ...line, importer: visit });
      }
    }
    return {
      version: this.#version,
      documents: this.#visits,
      providers: this.#providers,
      plugins: this.#plugins,
      mainFolder: folderOf(this.#main),
      blueprintFolders: this.#blueprintFolders,
    };
  }

  async #readMain(): Promise<Fragment | undefined> {
    const file = this.#display(this.#main);
    const start = () => ({ file, line: 1, column: 1 });
    const parsed = await this.#read(this.#main, start);
    if (!parsed) this.#report.add([error('missing-file', `${file} does not exist.`, { file })]);
    if (!parsed || this.#report.hasErrors) return undefined;

    const root = new Fragment(parsed.value, parsed);
    this.#version = readVersion(root, this.#report) ?? newestVersion;
    if (!root.get('tosca_definitions_version').isSet) {
      const hint = `Start the file with "tosca_definitions_version: ${versionName(newestVersion)}".`;
      this.#report.error('missing-version', 'The blueprint has no DSL version.', start, hint);
    }
    return root;
  }

  async #follow(request: Request): Promise<void> {
    const { reference, importer, line, properties } = request;
    if (reference.startsWith(providerPrefix)) {
      return addProvider(this.#providers, reference, line, properties, this.#report);
    }
    if (reference.startsWith('blueprint:')) return this.#followBlueprint(request);

    // A local file comes before the built-in one of its name, as it does in Cloudify.
    const entry = this.#options.library.find(reference);
    const isLocal = !reference.includes(':') && !isRemote(importer.path);
    if (!entry || isLocal) {
      const places = placesOfImport(reference, importer.path, folderOf(this.#main), this.#version);
      for (const path of places) {
        if (await this.#addFile(request, path, line.source.scriptFolder)) return;
      }
    }
    if (entry) return this.#addBuiltIn(request, entry);
    const hint = suggest(reference, ['cloudify/types/types.yaml']);
    this.#fail('missing-import', `There is no file "${reference}" to import.`, line, hint);
  }

  async #followBlueprint(request: Request): Promise<void> {
    const { reference, namespace, line } = request;
    const { blueprints = new Map<string, string>() } = this.#options;
    const id = reference.slice('blueprint:'.length);
    const path = blueprints.get(id);
    if (namespace === undefined) {
      const hint = `Write "NAMESPACE--${reference}".`;
      return this.#fail('invalid-namespace', 'A blueprint import needs a namespace.', line, hint);
    }
    if (this.#blueprintFolders.has(namespace)) {
      if (path !== undefined && this.#loaded.get(path)?.has(namespace)) return;
      const message = `Two blueprints are imported under the namespace "${namespace}".`;
      return this.#fail('invalid-namespace', message, line);
    }
    if (path === undefined) {
      const hint = suggest(id, blueprints.keys()) ?? 'List it under "blueprints" in topoplan.yaml.';
      return this.#fail('missing-blueprint-id', `No blueprint has the id "${id}".`, line, hint);
    }
    this.#blueprintFolders.set(namespace, folderOf(path));
    if (await this.#addFile(request, path, folderOf(path))) return;
    this.#fail('missing-import', `There is no file "${path}" for blueprint "${id}".`, line);
  }

  /** False when there is no such file. */
  async #addFile(request: Request, path: string, scriptFolder?: string): Promise<boolean> {
    const parsed = await this.#read(path, request.line.locate);
    if (!parsed) return false;
    const source = { locate: parsed.locate, typedKeys: parsed.typedKeys, scriptFolder };
    const root = this.#add(request, path, parsed.value, source, declaresRoot(parsed.value));
    const version = root && readVersion(root, this.#report);
    if (root && version !== undefined && version > this.#version) {
      const message = `An import cannot be newer than the main file's ${versionName(this.#version)}.`;
      const hint = `Set tosca_definitions_version to ${versionName(version)} in the main file.`;
      const { locateValue } = root.get('tosca_definitions_version');
      this.#report.error('import-too-new', message, locateValue, hint);
    }
    return true;
  }

  async #addBuiltIn(request: Request, entry: LibraryEntry): Promise<void> {
    const { line, properties } = request;
    if (entry.kind === 'unsupported') {
      if (this.#unsupported.has(entry.name)) return;
      this.#unsupported.add(entry.name);
      const hint = 'Use a Terraform provider in its place, with a "provider:" import.';
      const message = `The plugin "${entry.name}" is not supported.`;
      this.#report.error('unsupported-plugin', message, line.locate, hint);
      return this.#report.mute(...missingTypes);
    }
    if (entry.kind === 'plugin') {
      const hasProperties = properties.keys().length > 0;
      this.#plugins.push({ name: entry.name, hasProperties, locate: line.locate });
    }
    const source = { locate: () => line.locate(), isBuiltIn: true };
    this.#add(request, '', documentOf(await entry.load()), source, entry.kind === 'base');
  }

  #add(
    { importer, line, properties, namespace: requested }: Request,
    path: string,
    value: Value,
    source: Source,
    isBase: boolean,
  ): Fragment | undefined {
    if (isBase && requested !== line.source.namespace) {
      const message = "Cloudify's base types cannot be imported under a namespace.";
      this.#report.error('invalid-namespace', message, line.locate);
    }
    const namespace = isBase ? undefined : requested;
    const root = new Fragment(value, { ...source, namespace });
    checkPluginProperties(properties, root, this.#report);
    if (!this.#isNew(source.isBuiltIn ? value : path, namespace)) return undefined;
    if (importer.depth >= limits.importDepth) {
      throw limitExceeded(limits.importDepth, 'levels of imports', line.locate);
    }
    if (this.#visits.length > limits.importedFiles) {
      throw limitExceeded(limits.importedFiles, 'imported files', line.locate);
    }
    this.#visits.push({ root, isBase, path, depth: importer.depth + 1 });
    return root;
  }

  #isNew(identity: Value, namespace: string | undefined): boolean {
    const namespaces = this.#loaded.get(identity) ?? new Set();
    const isNew = !namespaces.has(namespace);
    this.#loaded.set(identity, namespaces.add(namespace));
    return isNew;
  }

  /** A file that cannot be read, or is no map, is reported and comes back empty. */
  async #read(path: string, importedAt: Locate): Promise<ParsedYaml | undefined> {
    if (this.#parsed.has(path)) return this.#parsed.get(path);
    const report = this.#report;
    let parsed: ParsedYaml | undefined;
    try {
      const text = await this.#options.files.read(path);
      parsed = text === undefined ? undefined : parseYaml(text, this.#display(path));
    } catch (thrown) {
      report.addThrown(thrown, importedAt);
      report.mute(...missingNames);
      parsed = { value: null, locate: importedAt, diagnostics: [] };
    }
    if (parsed) {
      report.add(parsed.diagnostics);
      const isBroken = parsed.value !== null && !isMap(parsed.value);
      if (isBroken) report.error('wrong-kind', 'A blueprint file must be a map.', parsed.locate);
      if (isBroken || hasErrors(parsed.diagnostics)) report.mute(...missingNames);
    }
    this.#parsed.set(path, parsed);
    return parsed;
  }

  #fail(code: string, message: string, line: Fragment, hint?: string): void {
    refuseImport(code, message, line, this.#report, hint);
  }

  #display(path: string): string {
    return this.#options.display?.(path) ?? path;
  }
}

function declaresRoot(file: Value | undefined): boolean {
  return isMap(file) && isMap(file.node_types) && 'cloudify.nodes.Root' in file.node_types;
}
