import { failure } from '../model/diagnostic.js';
import { Ledger } from '../model/ledger.js';
import type { Entry } from '../model/state.js';
import type { Journal } from '../model/store.js';
import { integrityFaults } from './integrity.js';

/** Records a change that a person asked for, unless it would leave state unsound. */
export async function appendSound(journal: Journal, entries: readonly Entry[]): Promise<void> {
  const trial = new Ledger(journal.ledger.toState());
  for (const entry of entries) trial.play(entry);
  const faults = integrityFaults(trial.toState());
  if (faults.length > 0) {
    throw failure('invalid-surgery', `State would be invalid. ${faults.join(' ')}`, {
      hint: 'Nothing has changed.',
    });
  }
  // A `begin` that fails is withdrawn, so nothing that rests on one may be appended beside it.
  const begins = entries.filter(({ kind }) => kind === 'begin');
  const others = entries.filter(({ kind }) => kind !== 'begin');
  await Promise.all(begins.map((entry) => journal.append(entry)));
  await Promise.all(others.map((entry) => journal.append(entry)));
}
