import { amended } from '../model/amendment.js';
import { failure } from '../model/diagnostic.js';
import type { Scope } from '../model/evaluation.js';
import type { Reference } from '../model/expression.js';
import type { Ledger } from '../model/ledger.js';
import { formatPath, startsWithPath, valueAt } from '../model/path.js';
import { conceal, isMarked } from '../model/secret.js';
import type { StoredResource } from '../model/state.js';
import { unknown, type Value } from '../model/value.js';
import type { Run } from './run.js';

/** A resource as references see it. */
export interface Readable {
  readonly value: Value;
  readonly amendments: StoredResource['amendments'];
  /** Whether a step that may amend it is still to run. */
  readonly awaitsAmendment?: boolean;
}

export function scopeOver(run: Run, find: (address: string) => Readable | undefined): Scope {
  return {
    read: (reference) => readReference(reference, find(reference.address)),
    secret: (name) => run.secret(name),
  };
}

/** Reads what exists now. A `reader` sees the objects it was made against, deposed or not. */
export function storedScope(run: Run, ledger: Ledger, reader?: StoredResource): Scope {
  return scopeOver(run, (address) =>
    readable(reader ? ledger.dependency(reader, address) : ledger.current(address)),
  );
}

export function readable(stored: StoredResource | undefined): Readable | undefined {
  return stored && { value: stored.object.value, amendments: stored.amendments };
}

function readReference({ address, path, reading }: Reference, source?: Readable): Value {
  if (reading === 'required') {
    if (!source) throw failure('missing-resource', `${address} does not exist.`);
    const found = valueAt(source.value, path);
    if (found !== undefined) return found;
    throw failure('unknown-attribute', `${address} has nothing at ${formatPath(path)}.`);
  }
  if (!source) return null;
  const own = valueAt(source.value, path) ?? null;
  if (reading === 'optional') return own;

  const overlapping = source.amendments.filter(
    (amendment) => startsWithPath(path, amendment.path) || startsWithPath(amendment.path, path),
  );
  const found = valueAt(amended(source.value, overlapping), path) ?? null;
  // What only the resource itself has ever set is taken to stay, or every new relationship would
  // put all of its target's attributes in doubt.
  const isInDoubt = source.awaitsAmendment === true && (overlapping.length > 0 || own === null);
  if (!isInDoubt) return found;
  return isMarked(found) ? conceal(unknown) : unknown;
}
