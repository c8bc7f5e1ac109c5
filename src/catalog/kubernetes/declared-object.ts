import type { Locate } from '../../model/diagnostic.js';
import type { Expression } from '../../model/expression.js';

/** One object that a node declares, inline or in a file. */
export interface DeclaredObject {
  readonly part: string;
  readonly manifest: Expression;
  /** As much of the manifest as can be looked into now. */
  readonly outline: Expression;
  readonly sensitive: readonly Expression[];
  /** Takes a path into the manifest. */
  readonly locate: Locate;
  /** Its key in the `kubernetes` attribute, if it comes from a file. */
  readonly key?: string;
}
