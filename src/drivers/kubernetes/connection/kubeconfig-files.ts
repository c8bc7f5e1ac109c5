import { readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { failure, systemCodeOf, TopoplanError } from '../../../model/diagnostic.js';
import { canonicalText } from '../../../model/equality.js';
import {
  invalidKubeconfig,
  mergeKubeconfigs,
  parseKubeconfig,
  type Kubeconfig,
} from './kubeconfig.js';
import type { Settings } from './settings.js';

export interface Surroundings {
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** The project's folder, from which relative paths start. */
  readonly workingDirectory: string;
}

/** Reads each kubeconfig once, so that a change of context elsewhere cannot redirect a command. */
export class KubeconfigFiles {
  readonly #surroundings: Surroundings;
  readonly #read = new Map<string, Kubeconfig | TopoplanError>();

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** The kubeconfig that the settings call for, or undefined if `host` stands alone. */
  find(settings: Settings): Kubeconfig | undefined {
    const { kubeconfig, kubeconfig_content: content, host, context } = settings;
    const { workingDirectory } = this.#surroundings;
    if (content !== undefined) {
      const parse = () => parseKubeconfig(content, 'the given kubeconfig', workingDirectory);
      return this.#once(`content ${canonicalText(content)}`, parse);
    }
    if (kubeconfig === undefined && context === undefined && host !== undefined) return undefined;
    const paths = kubeconfig === undefined ? this.#usualPaths() : [kubeconfig];
    const absolute = [...new Set(paths.map((path) => this.#absolute(path)))];
    const first = this.#merged(absolute, '');
    // A step may since have added the context of the cluster that it made.
    const isLacking = context !== undefined && first?.contexts.has(context) === false;
    const merged = isLacking ? this.#merged(absolute, absolute.map(stampOf).join()) : first;
    if (merged !== undefined) return merged;
    const places = absolute.length === 0 ? '' : ` at ${absolute.join(' or ')}`;
    const hint = 'Set KUBECONFIG, or give the cluster a kubeconfig or a host.';
    const details = kubeconfig === undefined ? { hint } : { path: ['kubeconfig'] };
    throw failure(invalidKubeconfig, `There is no kubeconfig${places}.`, details);
  }

  #merged(paths: readonly string[], stamp: string): Kubeconfig | undefined {
    return this.#once(`files ${stamp} ${paths.join('\0')}`, () => {
      const read = (path: string) =>
        this.#once(`file ${stamp} ${path}`, () => readKubeconfig(path));
      const files = paths.flatMap((path) => read(path) ?? []);
      return files.length === 0 ? undefined : mergeKubeconfigs(files);
    });
  }

  #absolute(path: string): string {
    const { workingDirectory, environment } = this.#surroundings;
    const { HOME: home } = environment;
    return home && path.startsWith('~/')
      ? join(home, path.slice(2))
      : resolve(workingDirectory, path);
  }

  #usualPaths(): string[] {
    const { KUBECONFIG: list, HOME: home } = this.#surroundings.environment;
    if (list) return list.split(delimiter).filter((path) => path !== '');
    return home ? [join(home, '.kube', 'config')] : [];
  }

  /** Remembers a mistake too, but not an absence: an earlier step may yet write the file. */
  #once(key: string, read: () => Kubeconfig | undefined): Kubeconfig | undefined {
    try {
      const outcome = this.#read.get(key) ?? read();
      if (outcome instanceof TopoplanError) throw outcome;
      if (outcome !== undefined) this.#read.set(key, outcome);
      return outcome;
    } catch (thrown) {
      if (thrown instanceof TopoplanError) this.#read.set(key, thrown);
      throw thrown;
    }
  }
}

function stampOf(path: string): string {
  const { mtimeMs, size } = statSync(path, { throwIfNoEntry: false }) ?? {};
  return `${mtimeMs}/${size}`;
}

function readKubeconfig(path: string): Kubeconfig | undefined {
  let content: string;
  try {
    content = readFileSync(path, 'utf8');
  } catch (cause) {
    const code = systemCodeOf(cause);
    if (code === 'ENOENT') return undefined;
    throw failure(invalidKubeconfig, `The kubeconfig ${path} cannot be read (${code}).`, { cause });
  }
  return parseKubeconfig(content, path, dirname(path));
}
