import type { Answered, Labels } from '../model/composition.js';
import type { Configuration } from '../model/configuration.js';
import type { Analysis } from '../model/finding.js';
import type { App } from '../model/fleet.js';
import type { Plan } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import type { Decisions } from '../model/state.js';
import type { Value, ValueMap } from '../model/value.js';
import type { Sealer } from './property-values.js';
import { isDocument, readDocument, writeDocument, type DocumentKind } from './sealed-document.js';

const kind: DocumentKind = {
  key: 'topoplan_plan',
  format: 1,
  noun: 'a saved plan',
  code: 'invalid-plan',
  hint: '"topoplan plan --out FILE" writes one.',
};

/** A plan with all that it takes to show it, and to apply it with the project's files gone. */
export type SavedPlan = {
  readonly plan: Plan;
  readonly configuration: Configuration;
  readonly decisions: Decisions;
  /** ISO 8601. */
  readonly time: string;
  /** Of topoplan. */
  readonly version: string;
  readonly basis: Basis;
  readonly sources: Sources | null;
  readonly policy: Policy;
  /** Null when there are no analyzers. Apply runs them again. */
  readonly analysis: Analysis | null;
};

/** What a plan rests on. It is stale once any of this has changed. */
export type Basis = {
  readonly deployment: string;
  readonly store: string;
  readonly lineage: string | null;
  readonly revision: number;
  /** How many journal entries lay on top of that revision. */
  readonly entries: number;
  /** What `get_secret` gave, concealed. */
  readonly secrets: ValueMap;
  /** The SHA-256 of each file that scripts fetch, by its path from the blueprint's folder. */
  readonly fetched: { readonly [path: string]: string | null };
  /** What it has read of other deployments, if anything. */
  readonly answers?: readonly Answered[];
};

/** What the blueprint's resources are worked out from. */
export type Sources = {
  /** The main file, relative to the project. */
  readonly blueprint: string;
  readonly name: string;
  /** The text of each file that was read, `true` if it was only looked for. May be concealed. */
  readonly files: Value;
  readonly inputs: readonly {
    readonly name: string;
    readonly value: Value;
    readonly isText: boolean;
  }[];
  readonly sensitiveInputs: readonly string[];
  /** Where the apps go, with all that the fleet says of those clusters. */
  readonly apps: readonly App[];
  readonly blueprints: { readonly [id: string]: string };
  /** Those that the manifest gives the deployment, if any. */
  readonly labels?: Labels;
};

export function isSavedPlan(text: string): boolean {
  return isDocument(kind, text);
}

export function writeSavedPlan(
  saved: SavedPlan,
  cipher: Sealer & { readonly salt?: string },
): string {
  return writeDocument(kind, saved, cipher);
}

export function readSavedPlan(
  text: string,
  file: string,
  sealerFor: (salt: string | undefined) => Sealer,
): SavedPlan {
  return readDocument(kind, text, file, sealerFor) as SavedPlan;
}
