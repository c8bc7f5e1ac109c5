import { formatAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { sameExpression, sameValue } from '../model/equality.js';
import { Ledger } from '../model/ledger.js';
import {
  objectKey,
  recordEntry,
  type Entry,
  type PendingOperation,
  type State,
  type StoredResource,
} from '../model/state.js';
import { areOneObject, idOf } from './likeness.js';
import type { Result, Unrecorded } from './unrecorded.js';

export type Restored = {
  readonly address: string;
  /** `superseded` where state has it already, or has what a later run found. */
  readonly outcome: 'restored' | 'deposed' | 'superseded';
};

/** The one entry that puts results back, if any is needed. It undoes nothing that came later. */
export function restoration(
  state: State,
  { results, amended }: Unrecorded,
): { entry: Entry | undefined; restored: Restored[] } {
  const ledger = new Ledger(state);
  const pending = new Map(state.pending.map((each) => [objectKey(each.resource), each]));
  const put = new Map<string, StoredResource>();
  const [remove, settle]: [string[], string[]] = [[], []];
  const keep = (resource: StoredResource): void => {
    ledger.put(resource);
    put.set(objectKey(resource), resource);
  };

  const restored = results.map((result): Restored => {
    const { begun, after, isEnded } = result;
    const [key, address] = [objectKey(begun.resource), formatAddress(begun.resource.address)];
    const isOpen = isSameIntent(pending.get(key), begun);
    if (!isOpen) requireUnmoved(state, begun, results);
    if (isOpen && isEnded) settle.push(key);
    if (isOpen || (!pending.has(key) && isUntouched(ledger, result))) {
      if (!after && ledger.find(key)) remove.push(key);
      const records = after ? placed(ledger, after, isOpen) : [];
      records.forEach(keep);
      return { address, outcome: records.at(-1)?.deposed ? 'deposed' : 'restored' };
    }
    if (!after || !isStray(ledger, begun, after)) return { address, outcome: 'superseded' };
    keep({ ...after, born: state.revision + 1, deposed: true });
    return { address, outcome: 'deposed' };
  });
  for (const { key, before, after } of amended) {
    const target = ledger.find(key);
    if (target && sameExpression(before, target.amendments)) keep({ ...target, amendments: after });
  }
  const isNeeded = put.size + remove.length + settle.length > 0;
  const entry = isNeeded ? recordEntry({ remove, put: [...put.values()], settle }) : undefined;
  return { entry, restored };
}

function requireUnmoved(
  { pending }: State,
  begun: PendingOperation,
  results: readonly Result[],
): void {
  const { address, born } = begun.resource;
  const keys = new Set(results.map((result) => objectKey(result.begun.resource)));
  const moved = pending.find(
    (it) =>
      it.resource.born === born && !keys.has(objectKey(it.resource)) && isSameIntent(it, begun),
  );
  if (!moved) return;
  const [from, to] = [formatAddress(address), formatAddress(moved.resource.address)];
  throw failure(
    'moved-since',
    `The file has a result of ${from}, which seems to have become ${to}.`,
    {
      hint: `Move it back with "topoplan state mv" and then restore, or else settle ${to} first.`,
    },
  );
}

function isSameIntent(a: PendingOperation | undefined, b: PendingOperation): boolean {
  return a?.operation === b.operation && sameValue(a.resource.object, b.resource.object);
}

/** Whether its pending operation was waved away, and nothing has been learnt of the object since. */
function isUntouched(ledger: Ledger, { begun, before, after }: Result): boolean {
  // An equal record may come from a later update that went back.
  if (begun.operation === 'update') return false;
  const now = ledger.find(objectKey(begun.resource));
  if (now) return before !== null && sameValue(now.object, before.object);
  return before === null && after !== null && !isTracked(ledger, after);
}

/** Whether a creation made another object than the one that state has in its place. */
function isStray(ledger: Ledger, begun: PendingOperation, made: StoredResource): boolean {
  return begun.operation === 'create' && idOf(made) !== undefined && !isTracked(ledger, made);
}

function isTracked(ledger: Ledger, made: StoredResource): boolean {
  return ledger.resources.some((resource) => areOneObject(resource, made));
}

/** Its record, after that of the object which it was made to replace. Any other keeps the address. */
function placed(ledger: Ledger, made: StoredResource, isOpen: boolean): StoredResource[] {
  const now = ledger.find(objectKey(made));
  const record = { ...made, amendments: now?.amendments ?? made.amendments };
  const rival = ledger.current(formatAddress(made.address));
  if (made.deposed || !rival || rival.born === made.born) return [record];
  const isPredecessor = isOpen && rival.born < made.born;
  return isPredecessor ? [{ ...rival, deposed: true }, record] : [{ ...record, deposed: true }];
}
