import { formatAddress } from '../model/address.js';
import { error, failure, TopoplanError } from '../model/diagnostic.js';
import {
  objectKey,
  recordEntry,
  type Entry,
  type PendingOperation,
  type State,
  type StoredResource,
} from '../model/state.js';
import type { Journal } from '../model/store.js';
import type { Connections } from './connections.js';
import { driverOf, subjectOf, type Run } from './run.js';
import { storedScope } from './scope.js';
import { concealEchoes } from './secrecy.js';
import { isNamedBy } from './selection.js';

/** What a person has found out about an interrupted operation. */
export type Verdict =
  | { readonly kind: 'adopt'; readonly address: string; readonly id: string }
  | { readonly kind: 'not-created' | 'rerun'; readonly address: string };

/** Refuses to plan over an operation whose outcome only a person can find out. */
export function requireRecovered(run: Run, pending: readonly PendingOperation[]): void {
  const problems = pending.flatMap(({ operation, resource }) => {
    const { readsBack, naming } = driverOf(run, resource.connection.driver);
    if (readsBack && (naming || operation !== 'create')) return [];
    const address = formatAddress(resource.address);
    const hint = readsBack
      ? `If it exists: topoplan recover --adopt ${quote(`${address}=ID`)}\n` +
        `If it does not: topoplan recover --not-created ${quote(address)}`
      : `Once it has ended, if it is safe to repeat: topoplan recover --rerun ${quote(address)}`;
    const message = `A run was interrupted during its ${operation}, whose outcome is not known.`;
    return [error('needs-recovery', message, { address, hint })];
  });
  if (problems.length > 0) throw new TopoplanError(problems);
}

/**
 * The objects that interrupted creations may have left, as records for a refresh to confirm. One
 * that was to replace another is taken for a leftover.
 */
export function presumedCreated({ resources, pending }: State): StoredResource[] {
  const created = pending.filter(({ operation }) => operation === 'create');
  if (created.length === 0) return [];
  const keys = new Set(resources.map(objectKey));
  const taken = new Set(
    resources.filter((it) => !it.deposed).map((it) => formatAddress(it.address)),
  );
  return created
    .filter(({ resource }) => !keys.has(objectKey(resource)))
    .map(({ resource }) => ({ ...resource, deposed: taken.has(formatAddress(resource.address)) }));
}

function quote(word: string): string {
  return /^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Settles pending operations. Either every verdict is recorded or none is. */
export async function settlePending(
  run: Run,
  connections: Connections,
  journal: Journal,
  verdicts: readonly Verdict[],
): Promise<void> {
  const { pending } = journal.ledger.toState();
  const entries: Entry[] = [];
  for (const verdict of verdicts) {
    const matches = pending.filter(({ resource }) =>
      isNamedBy([verdict.address])(resource.address),
    );
    check(run, verdict, matches);
    for (const { resource } of matches) {
      const put =
        verdict.kind === 'adopt'
          ? await adopt(run, connections, journal, resource, verdict.id)
          : [];
      entries.push(recordEntry({ put, settle: [objectKey(resource)] }));
    }
  }
  await Promise.all(entries.map((entry) => journal.append(entry)));
}

function check(run: Run, verdict: Verdict, matches: readonly PendingOperation[]): void {
  const { address, kind } = verdict;
  if (matches.length === 0) {
    throw failure('not-pending', `No pending operation matches "${address}".`, {
      hint: '"topoplan status" lists them.',
    });
  }
  if (kind === 'adopt' && matches.length > 1) {
    throw failure(
      'invalid-verdict',
      `"${address}" matches several operations, and an id is one's.`,
    );
  }
  for (const { operation, resource } of matches) {
    const isCreate = operation === 'create';
    const isBlindRepeat = isCreate && driverOf(run, resource.connection.driver).readsBack;
    if (kind === 'rerun' ? isBlindRepeat : !isCreate) {
      throw failure('invalid-verdict', `--${kind} does not fit its interrupted ${operation}.`, {
        address: formatAddress(resource.address),
        hint: isCreate ? 'Use --adopt or --not-created.' : 'Use --rerun.',
      });
    }
  }
}

async function adopt(
  run: Run,
  connections: Connections,
  { ledger }: Journal,
  intended: StoredResource,
  id: string,
): Promise<StoredResource[]> {
  const link = connections.stored(intended.connection, storedScope(run, ledger, intended));
  const found = await (await link.open()).import(subjectOf(run, intended), id);
  const object = concealEchoes({ ...found, inputs: intended.object.inputs }, null, link.settings);
  const rival = ledger.current(formatAddress(intended.address));
  const deposed = rival && rival.born !== intended.born ? [{ ...rival, deposed: true }] : [];
  return [...deposed, { ...intended, object }];
}
