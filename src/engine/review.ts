import type { Diagnostic } from '../model/diagnostic.js';
import type { Change } from '../model/plan.js';

/** Policy, as an apply meets it. */
export interface Reviewer {
  /** Looks at a change of which more is known than the plan showed, and gives its denials. */
  review(change: Change): Promise<readonly Diagnostic[]>;
  /** What a look at another change has since denied of this one. */
  denialsOf(change: Change): readonly Diagnostic[];
  /** Hears of a change that is done, with the value that it gave. */
  learn(change: Change): void;
}
