import { formatAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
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
import { runningScript } from './interruptions.js';
import { requireUnclaimed } from './likeness.js';
import { driverOf, subjectOf, type Run } from './run.js';
import { storedScope } from './scope.js';
import { concealEchoes, keepSecrets } from './secrecy.js';
import { isNamedBy } from './selection.js';

/** What a person has found out about an interrupted operation. */
export type Verdict =
  | { readonly kind: 'adopt'; readonly address: string; readonly id: string }
  | { readonly kind: 'not-created' | 'rerun' | 'mark-done'; readonly address: string };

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

/** Settles pending operations. Either every verdict is recorded or none is. */
export async function settlePending(
  run: Run,
  connections: Connections,
  journal: Journal,
  verdicts: readonly Verdict[],
): Promise<void> {
  const { pending } = journal.ledger.toState();
  const entries = new Map<string, Entry>();
  for (const verdict of verdicts) {
    const isNamed = isNamedBy([verdict.address]);
    const matches = pending.filter(({ resource }) => isNamed(resource.address));
    check(run, verdict, matches);
    for (const match of matches) {
      const [key, address] = [objectKey(match.resource), formatAddress(match.resource.address)];
      if (entries.has(key)) {
        throw failure('invalid-verdict', 'It has been given more than one verdict.', { address });
      }
      const found = await findings(run, connections, journal, match, verdict);
      entries.set(key, recordEntry({ ...found, settle: [key] }));
    }
  }
  await Promise.all([...entries.values()].map((entry) => journal.append(entry)));
}

async function findings(
  run: Run,
  connections: Connections,
  journal: Journal,
  pending: PendingOperation,
  verdict: Verdict,
): Promise<{ put?: StoredResource[]; remove?: string[] }> {
  if (verdict.kind === 'adopt') {
    return { put: await adopt(run, connections, journal, pending.resource, verdict.id) };
  }
  if (verdict.kind !== 'mark-done') return {};
  const { resumption } = driverOf(run, pending.resource.connection.driver);
  const stored = journal.ledger.find(objectKey(pending.resource));
  if (!resumption || !stored || runningScript(run, journal.ledger, pending) === undefined) {
    throw failure('invalid-verdict', '--mark-done is for a script, and none had been started.', {
      address: formatAddress(pending.resource.address),
      hint: 'Use --rerun.',
    });
  }
  const object = resumption.markDone(stored.object, stored.late);
  return object ? { put: [{ ...stored, object }] } : { remove: [objectKey(stored)] };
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
    if (kind === 'rerun' || kind === 'mark-done' ? isBlindRepeat : !isCreate) {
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
  const concealed = keepSecrets(found, intended.object, 'always');
  const { inputs } = intended.object;
  const object = concealEchoes({ ...concealed, inputs }, null, link.settings);
  run.redactor.learn(object.value);
  await requireUnclaimed(run, link, ledger, { ...intended, object });
  const rival = ledger.current(formatAddress(intended.address));
  const deposed = rival && rival.born !== intended.born ? [{ ...rival, deposed: true }] : [];
  return [...deposed, { ...intended, object }];
}
