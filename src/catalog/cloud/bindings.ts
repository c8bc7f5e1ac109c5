import { error, type Diagnostic } from '../../model/diagnostic.js';
import type { Instance, Operation, Operations, Relationship } from '../../model/topology.js';
import { installOperations } from '../sequences.js';
import type { CloudFamily } from './cloud-type.js';
import { Fields, type Notice } from './fields.js';

/** An operation that apply or destroy would run, and that is bound to one of the family's tasks. */
export interface Binding {
  /** The last word of the operation's name, and the name of the task's function. */
  readonly name: string;
  readonly task: string;
  /** Without the plugin's name. */
  readonly fullTask: string;
  readonly inputs: Fields;
  readonly relationship: Relationship | undefined;
  readonly operation: Operation;
}

/** The tasks of one instance and of its relationships. It keeps track of which a type has claimed. */
export class Bindings {
  readonly all: readonly Binding[];
  readonly #plugin: string;
  readonly #claimed = new Set<Binding>();

  constructor(instance: Instance, family: CloudFamily, notice: Notice) {
    const among = (operations: Operations, relationship?: Relationship): Binding[] =>
      installOperations.flatMap((fullName) => {
        const operation = operations.get(fullName);
        const it = operation?.implementation;
        if (!operation || it?.kind !== 'plugin' || it.plugin !== family.plugin) return [];
        if (!family.covers(it.task)) return [];
        const name = lastWord(fullName);
        const inputs = new Fields(
          [
            {
              value: operation.inputs,
              path: [name, 'inputs'],
              locate: (rest = []) => operation.locate(['inputs', ...rest]),
            },
          ],
          notice,
        );
        return [
          { name, task: lastWord(it.task), fullTask: it.task, inputs, relationship, operation },
        ];
      });
    this.#plugin = family.plugin;
    this.all = [
      ...among(instance.operations),
      ...instance.relationships.flatMap((it) => [
        ...among(it.sourceOperations, it),
        ...among(it.targetOperations, it),
      ]),
    ];
  }

  /** The node's own bindings to these tasks, or with a relationship, that one's. */
  claim(tasks: readonly string[], relationship?: Relationship): Binding[] {
    const found = this.all.filter(
      (it) => it.relationship === relationship && tasks.includes(it.task),
    );
    for (const binding of found) this.#claimed.add(binding);
    return found;
  }

  /** Claims these tasks wherever they are bound. Their inputs must still be read. */
  accept(tasks: readonly string[]): void {
    for (const binding of this.all) if (tasks.includes(binding.task)) this.#claimed.add(binding);
  }

  /** An error for each task that has not been claimed, and each input that has not been read. */
  leftovers(hint: string): Diagnostic[] {
    return this.all.flatMap((binding) => {
      if (this.#claimed.has(binding)) return binding.inputs.leftovers(hint);
      const message = `The plugin task ${this.#plugin}.${binding.fullTask} has no mapping here.`;
      return [error('unsupported-operation', message, { ...binding.operation.locate(), hint })];
    });
  }
}

function lastWord(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
