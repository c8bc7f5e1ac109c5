import type { Task } from '../model/task.js';
import type { Instance, Operation, Relationship } from '../model/topology.js';
import type { MappingContext } from './mapping.js';

/** How one built-in plugin's tasks become steps of a `topoplan_operation`. */
export interface Binder {
  /** The name that the plugin's implementations start with, such as `fabric`. */
  readonly plugin: string;
  /** Takes a task without the plugin's name. */
  covers(task: string): boolean;
  /**
   * Takes an operation that it covers. Null means that there is nothing to run. What it returns
   * may hold `attribute` calls. A mistake or a refusal throws a `TopoplanError`.
   */
  bind(site: Site, context: MappingContext): Promise<Task | null>;
  /**
   * The property that holds a login, if the instance has one that other nodes' tasks may use too.
   * Its credentials are concealed, and plans compare only what tasks take from it.
   */
  loginOf?(instance: Instance): string | undefined;
}

/** One operation of one instance. */
export interface Site {
  /** In whose sequence it runs: for a relationship's operation, the source. */
  readonly instance: Instance;
  /** Whose interface it is in: the target for `target_interfaces`, and otherwise `instance`. */
  readonly owner: Instance;
  /** `cloudify.interfaces.lifecycle.create`. */
  readonly name: string;
  readonly operation: Operation;
  readonly relationship?: Relationship;
}
