import type { Locate } from '../../model/diagnostic.js';
import type { Executor } from '../../model/library.js';
import { suggest } from '../../model/suggestion.js';
import type { Implementation, Operation, Operations } from '../../model/topology.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';
import type { Interfaces, OperationDefinition } from '../types/operations.js';
import { hasScheme, isInlineScript, type FindScript } from './scripts.js';

export interface Plugin {
  /** Without a namespace. */
  readonly name: string;
  readonly executor: Executor;
}

interface Resolved {
  readonly implementation: Implementation;
  readonly executor: Operation['executor'];
}

/** Decides what each operation runs: a script, or a task of a plugin. */
export class Implementations {
  readonly #plugins: ReadonlyMap<string, Plugin>;
  readonly #findScript: FindScript;
  readonly #canRunScripts: boolean;
  readonly #report: Report;
  /** A type's operations are the same on all its nodes. */
  readonly #operations = new WeakMap<OperationDefinition, Operation | undefined>();

  /** A blueprint that imports a provider need not import the base types for their script plugin. */
  constructor(
    plugins: ReadonlyMap<string, Plugin>,
    findScript: FindScript,
    hasProviders: boolean,
    report: Report,
  ) {
    this.#plugins = plugins;
    this.#findScript = findScript;
    this.#canRunScripts =
      hasProviders || [...plugins.keys()].some((name) => name.endsWith('script'));
    this.#report = report;
  }

  /** `locate` points at the node or relationship that the operations belong to. */
  operations(interfaces: Interfaces, locate: Locate): Operations {
    const operations = new Map<string, Operation>();
    for (const [name, definition] of interfaces) {
      for (const input of definition.wanted) {
        const message = `The operation ${name} needs a value for its input "${input}".`;
        this.#report.error('missing-property', message, locate);
      }
      if (!this.#operations.has(definition)) {
        this.#operations.set(definition, this.#operation(definition));
      }
      const operation = this.#operations.get(definition);
      if (!operation) continue;
      const isBuiltIn = definition.fragment.source.isBuiltIn;
      operations.set(name, isBuiltIn ? { ...operation, locate: () => locate() } : operation);
    }
    return operations;
  }

  /** Tries a URL, a file, an inline script and a plugin's task, in that order. */
  resolve(field: Fragment, inputNames: readonly string[]): Resolved | undefined {
    const { text = '' } = field;
    const path = hasScheme(text) && !isInlineScript(text) ? text : this.#findScript(field);
    if (path === undefined && !isInlineScript(text)) return this.#pluginTask(field);

    if (!this.#canRunScripts) {
      const hint = 'Add "cloudify/types/types.yaml" to imports.';
      const message = 'A script needs the "script" plugin, which is not declared.';
      this.#report.error('no-script-plugin', message, field.locateValue, hint);
    }
    for (const name of inputNames) {
      if (name !== 'script_path' && name !== 'script_source') continue;
      const message = `An implementation that is a script cannot also be given "${name}".`;
      this.#report.error('reserved-input', message, field.locateValue);
    }
    return {
      implementation: path === undefined ? { kind: 'inline', text } : { kind: 'script', path },
      executor: 'auto',
    };
  }

  #operation(definition: OperationDefinition): Operation | undefined {
    const { implementation, inputs, settings, fragment } = definition;
    const resolved = implementation && this.resolve(implementation, Object.keys(inputs));
    return resolved && { ...resolved, ...settings, inputs, locate: fragment.locate };
  }

  #pluginTask(field: Fragment): Resolved | undefined {
    const { name = '', text = '' } = field;
    const matches = [...this.#plugins].filter(([plugin]) => name.startsWith(`${plugin}.`));
    const [match, rival] = matches;
    if (match && !rival) {
      const [fullName, plugin] = match;
      const task = name.slice(fullName.length + 1);
      return {
        implementation: { kind: 'plugin', plugin: plugin.name, task },
        executor: plugin.executor,
      };
    }
    if (match && rival) {
      const message = `"${text}" could be a task of the plugin "${match[0]}" or "${rival[0]}".`;
      this.#report.error('ambiguous-implementation', message, field.locateValue);
      return undefined;
    }
    const message = `"${text.trim()}" is neither a script that exists nor a task of a declared plugin.`;
    const hint = () =>
      (text.includes('/') ? undefined : suggest(name.split('.')[0] ?? '', this.#plugins.keys())) ??
      "A script's path starts from the main blueprint's folder.";
    this.#report.error('unknown-implementation', message, field.locateValue, hint);
    return undefined;
  }
}
