import type { Placements } from '../model/fleet.js';
import type { Run } from '../model/history.js';
import type { Value } from '../model/value.js';
import type { Sources } from './saved-plan.js';
import type { DocumentKind } from './sealed-document.js';

export const historyRecord: DocumentKind = {
  key: 'topoplan_history',
  format: 1,
  noun: 'a record of history',
  code: 'damaged-history',
  hint: 'State does not depend on it.',
};

/** What is remembered of the run that made a revision. */
export type HistoryRecord = Run & {
  /** The revision whose state it started from, or null if this history does not have it. */
  readonly previous: number | null;
  /** Null for a command that carries out no plan. */
  readonly applied: Applied | null;
  /** Concealed: a digest of the secrets that this and all earlier records have been cleared of. */
  readonly clearedOf: Value;
};

export type Applied = {
  readonly isDestroy: boolean;
  /** Null for a destroy. */
  readonly sources: Sources | null;
  readonly placements: Placements;
  /** The names that `get_secret` was asked for. */
  readonly secretNames: readonly string[];
};
