import type { Sealer } from '../formats/property-values.js';
import { readDeployment } from '../formats/pulumi-reader.js';
import { failure, TopoplanError } from '../model/diagnostic.js';
import { Ledger } from '../model/ledger.js';
import { emptyState, type State } from '../model/state.js';
import type { StoredText } from '../model/store.js';
import { redactedText } from '../model/value.js';
import { Cipher, type PassphraseSource } from './cipher.js';
import { integrityFaults } from './integrity.js';
import { readLines } from './journal-line.js';

export interface Replayed {
  readonly state: State;
  /** How many journal entries lie on top of the snapshot. */
  readonly entries: number;
  readonly cipher: Cipher;
  /** The name of the project that wrote the snapshot. */
  readonly owner: string | undefined;
}

/** Reads without a key: each secret comes out as one, with stand-in content. Nothing is written. */
export const blindSealer: Sealer = {
  seal: () => {
    throw new Error('A secret that was never opened cannot be sealed again.');
  },
  open: () => JSON.stringify(redactedText),
};

/** Folds a journal into its snapshot. With `blind`, secrets stay shut and need no passphrase. */
export function replay(stored: StoredText, source: PassphraseSource, blind = false): Replayed {
  try {
    const snapshot = stored.snapshot === undefined ? undefined : readDeployment(stored.snapshot);
    const lines = readLines(stored.revision, stored.entries);
    const cipher = new Cipher(source, snapshot?.salt ?? lines.salt);
    const sealer = blind ? blindSealer : cipher;
    const base = snapshot?.decode(sealer) ?? emptyState;
    requireIntegrity(base);
    const ledger = new Ledger({ ...base, revision: stored.revision });
    lines.playOnto(ledger, sealer);
    return {
      state: ledger.toState(),
      entries: stored.entries.length,
      cipher,
      owner: snapshot?.project,
    };
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError) || thrown.diagnostics[0]?.code !== 'malformed')
      throw thrown;
    throw failure(
      'damaged-state',
      `Revision ${stored.revision} of state is damaged. ${thrown.message}`,
      {
        hint: 'Nothing has been overwritten. Restore the store from a backup, or an export with "topoplan state import FILE --force".',
        cause: thrown,
      },
    );
  }
}

function requireIntegrity(state: State): void {
  const faults = integrityFaults(state);
  if (faults.length > 0) throw failure('malformed', faults.join(' '));
}
