import { sameExpression } from '../model/equality.js';
import { Ledger } from '../model/ledger.js';
import {
  objectKey,
  type Entry,
  type PendingOperation,
  type State,
  type StoredResource,
} from '../model/state.js';

/** What steps did that the store never acknowledged. It is the content of a stored format. */
export type Unrecorded = {
  readonly results: readonly Result[];
  readonly amended: readonly Amended[];
};

export type Result = {
  /** The intent, which the store has. */
  readonly begun: PendingOperation;
  /** The last record that the store is known to have. */
  readonly before: StoredResource | null;
  /** Null if the object does not exist. */
  readonly after: StoredResource | null;
  /** False if the step came no further than a checkpoint. */
  readonly isEnded: boolean;
};

/** What a step wrote on another resource. */
export type Amended = {
  readonly key: string;
  readonly before: StoredResource['amendments'];
  readonly after: StoredResource['amendments'];
};

/** Only side effects count. The next plan works out anything else again. */
export function unrecordedOf(
  base: State,
  durable: readonly Entry[],
  unrecorded: readonly Entry[],
): Unrecorded {
  const ledger = new Ledger(base);
  for (const entry of durable) ledger.play(entry);
  const stored = new Ledger(ledger.toState());
  const begun = new Set(durable.flatMap((entry) => (entry.kind === 'begin' ? entry.pending : [])));
  const inFlight = stored.toState().pending.filter((pending) => begun.has(pending));
  if (inFlight.length === 0) return { results: [], amended: [] };

  const records = unrecorded.filter((entry) => entry.kind === 'record');
  for (const entry of records) ledger.play(entry);
  const ended = new Set(records.flatMap(({ settle }) => settle));
  const results = inFlight.flatMap((pending): Result[] => {
    const key = objectKey(pending.resource);
    const [before, after] = [stored.find(key) ?? null, ledger.find(key) ?? null];
    const isEnded = ended.has(key);
    return isEnded || before !== after ? [{ begun: pending, before, after, isEnded }] : [];
  });
  const amended = ledger.resources.flatMap((resource): Amended[] => {
    const [key, after] = [objectKey(resource), resource.amendments];
    const before = stored.find(key)?.amendments;
    return before && !sameExpression(before, after) ? [{ key, before, after }] : [];
  });
  return { results, amended };
}
