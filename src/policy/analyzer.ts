import type { Level } from '../model/finding.js';
import type { Path } from '../model/path.js';
import type { Survey, SurveyedResource } from '../model/survey.js';
import type { ValueMap } from '../model/value.js';

/**
 * One source of policy, started once a command. Whatever a method throws denies the plan, so its
 * message says why in a sentence, without the analyzer's name. The gate redacts all text, applies
 * waivers, and enforces the time limit by calling `close`.
 */
export interface Analyzer {
  /** What findings and waivers call it. */
  readonly name: string;
  /**
   * Hears of a resource while the rest is still being planned, and may begin on it. The survey
   * later holds the very same object, unless the resource was planned again. It never throws.
   */
  anticipate?(resource: SurveyedResource): void;
  /**
   * The first call has no `focus`, and is about everything. Each later one is about the resources
   * whose values have since become known, and should cost no more than those, where it can. Calls
   * do not overlap. `made` are those that have been applied since the last call, for an analyzer
   * that keeps a copy of the survey.
   */
  analyze(
    survey: Survey,
    focus?: readonly SurveyedResource[],
    made?: readonly SurveyedResource[],
  ): Promise<Verdict>;
  /** Ends every process and thread that it started, also in mid-call. Never throws. */
  close(): Promise<void>;
}

export interface Verdict {
  readonly remarks: readonly Remark[];
  /** How many of the resources in question it could not be shown. */
  readonly unseen?: number;
}

export interface Remark {
  readonly rule: string;
  readonly level: Level;
  /** That of a resource or provider in the survey, or empty for the deployment as a whole. */
  readonly address: string;
  /** Into the resource's `after`, or the analyzer's own words for that. Empty for all of it. */
  readonly property: Path | string;
  readonly reason: string;
}

/** What an analyzer is started with. */
export interface Surroundings {
  /** The project's folder. */
  readonly directory: string;
  /** Without topoplan's passphrase and secrets. */
  readonly environment: Readonly<Record<string, string>>;
  readonly cacheDirectory: string;
  /** The `file:` URL of the blueprint, or of the file that is analyzed. */
  readonly url: string;
  readonly project: string;
  readonly deployment: string;
  /** The `config` of its entry in the manifest, or an empty map. */
  readonly config: ValueMap;
  /** Fires at the time limit and when the command ends. A start that is under way must then end. */
  readonly signal: AbortSignal;
  /** A line that the analyzer has printed. */
  log(line: string, level: 'info' | 'warning'): void;
}
