import type { Expression, ExpressionMap } from './expression.js';
import type { FileTree } from './files.js';
import type { Reach } from './script-language.js';

/** What an operation comes to: a script, a playbook, a request. The operation driver runs it. */
export interface Task {
  /** The name of the driver's runner. State stores it, so a name keeps its meaning for good. */
  readonly runner: string;
  /** What plans and logs call it: a path as the blueprint gives it, or `(inline)`. */
  readonly name: string;
  /** Where it has its effect, as plans say it: `thisMachine`, or words such as `host vm`. */
  readonly runsOn: string;
  /** With `files`, what it is made of. Plans compare their digest, and saved plans hold both. */
  readonly text: string;
  readonly files?: FileTree;
  /** Plans show and compare these. They must be storable, so no call in them has a `compute`. */
  readonly inputs: ExpressionMap;
  /** What may change with no need to run it again, such as credentials. Storable too. */
  readonly settings?: ExpressionMap;
  /** The parts of `inputs` and `settings` that are secret, so the inputs that feed them are. */
  readonly sensitive?: readonly Expression[];
  /** The node's properties that `inputs` and `settings` stand for, so plans compare only those. */
  readonly standsFor?: readonly string[];
  /** For a script: what its `ctx` needs beyond the instance. Paths are from the project's folder. */
  readonly ctx?: {
    readonly reach: Reach;
    /** That of the blueprint that declares the node. */
    readonly folder: string;
    /** The files that it is seen to fetch and that `files` lacks. */
    readonly leftOut: readonly string[];
  };
}

export const thisMachine = 'this machine';
