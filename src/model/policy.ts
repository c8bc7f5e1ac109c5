import type { Location } from './diagnostic.js';
import type { Level } from './finding.js';
import type { ValueMap } from './value.js';

/** Which analyzers a plan must pass, and what is excused. Plain data, as a saved plan holds it. */
export type Policy = {
  readonly analyzers: readonly AnalyzerChoice[];
  readonly waivers: readonly Waiver[];
};

export type AnalyzerChoice = {
  /** A built-in name, the name of an executable, a path from the project, or `conftest:DIR`. */
  readonly use: string;
  readonly config: ValueMap;
  /** In seconds, for its start and for each look at the plan. Null for the usual limit. */
  readonly timeout: number | null;
  /** In place of the analyzer's own levels, by rule or pattern. The last that matches counts. */
  readonly levels: readonly (readonly [pattern: string, level: Level | 'disabled'])[];
};

export type Waiver = {
  /** In these two, `*` stands for any text. */
  readonly rule: string;
  readonly address: string;
  readonly reason: string;
  /** The last day, in UTC, on which it holds: `2027-06-30`. */
  readonly until: string | null;
  readonly location: Partial<Location>;
};
