import type { Diagnostic } from './diagnostic.js';
import type { Outline } from './outline.js';
import type { Path } from './path.js';
import type { Deferral, OutputChange } from './plan.js';
import type { Survey, SurveyedResource } from './survey.js';
import type { Value } from './value.js';

/** A plan or a state in another tool's format. */
export interface ForeignDocument {
  readonly survey: Survey;
  /** The survey's resources in the file's order, with what else a person is told of them. */
  readonly resources: readonly ForeignResource[];
  readonly drift: readonly ForeignResource[];
  readonly moves: readonly { readonly from: string; readonly to: string }[];
  /** Those of a state are `no-op`, with the same `before` and `after`. */
  readonly outputs: readonly ForeignOutput[];
  readonly deferred: readonly Deferral[];
  /** Whether planning failed, so that the plan is incomplete and cannot be applied. */
  readonly errored: boolean;
  /** Holds a `Secret` for all that is sensitive in it, for a `Redactor` to learn. */
  readonly secrets: Value;
  readonly warnings: readonly Diagnostic[];
  /** Its nodes, and the name of the one that each resource belongs to. */
  outline(): { readonly nodes: Outline; readonly nodeOf: (resource: ForeignResource) => string };
  /** The same document in the same format. Sensitive values are replaced, unless asked for. */
  json(showSensitive: boolean): string;
}

export interface ForeignResource extends SurveyedResource {
  /** Null where it has none. */
  readonly id: Value;
  /** Why it changes, or what is amiss with it, each as a phrase. */
  readonly notes: readonly string[];
  /** In a Pulumi state. */
  readonly urn?: string;
  /** What it comes after besides its sources: addresses, with or without their keys, or URNs. */
  readonly dependsOn?: readonly string[];
  readonly replacePaths?: readonly Path[];
  readonly createFirst?: boolean;
  readonly isImported?: boolean;
  /** Whether an object is dropped from state and not deleted. */
  readonly isLeftInPlace?: boolean;
}

export interface ForeignOutput {
  readonly name: string;
  readonly action: OutputChange['action'];
  readonly before: Value;
  readonly after: Value;
}
