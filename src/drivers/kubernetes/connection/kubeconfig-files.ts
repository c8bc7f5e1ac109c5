import { readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { failure, systemCodeOf } from '../../../model/diagnostic.js';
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
  readonly #read = new Map<string, Kubeconfig>();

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
    return this.#once(`files ${paths.join('\0')}`, () => {
      const absolute = new Set(paths.map((path) => resolve(workingDirectory, path)));
      const files = [...absolute].flatMap((path) => readKubeconfig(path) ?? []);
      if (files.length > 0) return mergeKubeconfigs(files);
      const places = paths.length === 0 ? '' : ` at ${[...absolute].join(' or ')}`;
      const hint = 'Set KUBECONFIG, or give the cluster a kubeconfig or a host.';
      const details = kubeconfig === undefined ? { hint } : { path: ['kubeconfig'] };
      throw failure(invalidKubeconfig, `There is no kubeconfig${places}.`, details);
    });
  }

  #usualPaths(): string[] {
    const { KUBECONFIG: list, HOME: home } = this.#surroundings.environment;
    if (list) return list.split(delimiter).filter((path) => path !== '');
    return home ? [join(home, '.kube', 'config')] : [];
  }

  #once(key: string, read: () => Kubeconfig): Kubeconfig {
    const kubeconfig = this.#read.get(key) ?? read();
    this.#read.set(key, kubeconfig);
    return kubeconfig;
  }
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
