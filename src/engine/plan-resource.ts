import { formatAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { sameValue } from '../model/equality.js';
import type { Change, Reason } from '../model/plan.js';
import type { Resource } from '../model/resource.js';
import { isKnown } from '../model/secret.js';
import { objectKey, type StoredResource } from '../model/state.js';
import { unknown } from '../model/value.js';
import { blankChange } from './change.js';
import { isOwned } from './claims.js';
import { requireSamePlace } from './connections.js';
import type { Planning } from './planning.js';
import { lookUp, preview, propose, type Case } from './proposal.js';
import { concealsMore } from './secrecy.js';

/** What has been decided by the time that one resource's turn comes. */
export interface Upstream {
  readonly planning: Planning;
  /** By address. */
  readonly changes: ReadonlyMap<string, Change>;
  /** The resources that a dependent's replacement replaces, with that dependent. */
  readonly dragged: ReadonlyMap<string, string>;
}

/** A look-up waits for apply if anything that it depends on is about to change. */
export async function planLookUp({ planning, changes }: Upstream, it: Case): Promise<Change> {
  const { resource, subject, link, inputs } = it;
  const blank = blankChange(resource.address, resource.connection.driver, null);
  const stored = planning.ledger.current(subject.address);
  const isAnswered =
    stored !== undefined &&
    sameValue([stored.object.inputs, stored.connection.identity], [inputs, link.stored.identity]);
  if (resource.isPinned && isAnswered && !planning.selection.replaced.has(subject.address)) {
    return { ...blank, planned: stored.object };
  }
  const isPending = (address: string): boolean => changes.get(address)?.action !== 'no-op';
  if (!isKnown(inputs) || !link.isKnown || resource.dependencies.some(isPending)) {
    const kind = isKnown(inputs) ? 'dependency-pending' : 'inputs-unknown';
    return { ...blank, action: 'read', reason: { kind }, planned: preview(it), previewed: true };
  }
  const sources = resource.dependencies.map(
    (address) => changes.get(address)?.planned?.value ?? unknown,
  );
  const object = await lookUp(it, sources);
  if (stored) planning.ledger.put({ ...stored, object });
  return { ...blank, planned: object };
}

/** `holders` are the stored objects that have its name. */
export async function planManaged(
  upstream: Upstream,
  it: Case,
  holders: readonly StoredResource[],
): Promise<Change> {
  const { run, ledger, refresher } = upstream.planning;
  const { resource, subject, link } = it;
  const stored = ledger.current(subject.address);
  if (stored) requireSamePlace(resource.connection, stored.connection, link.stored);
  const refreshed = stored && (await refresher.refresh(stored, link, resource));
  const prior = refreshed?.prior ?? null;
  const blank = blankChange(resource.address, resource.connection.driver, prior);
  if (!link.isKnown) return { ...blank, action: 'create', planned: preview(it), previewed: true };
  const creation = async (): Promise<Pick<Change, 'planned' | 'awaits'>> => {
    const present = holders.flatMap((holder) => ledger.find(objectKey(holder)) ?? []);
    const awaits = present.filter((holder) => isOwned(run, holder)).map(objectKey);
    if (prior && !isOwned(run, prior) && present.includes(prior)) throw notOursToReplace();
    return { planned: (await propose(it, null, awaits.length > 0)).object, awaits };
  };
  if (!prior) return { ...blank, action: 'create', ...(await creation()) };

  const relocatedBy = refreshed?.relocatedBy ?? [];
  requireSamePlace(resource.connection, prior.connection, link.stored, relocatedBy);
  const canCompare = relocatedBy.length === 0 && !prior.tainted;
  const update = canCompare ? await propose(it, prior.object) : undefined;
  const replacePaths = update?.replacePaths ?? [];
  const reason = whyReplace(upstream, resource, prior, relocatedBy, replacePaths.length > 0);
  if (reason || !update) {
    return { ...blank, action: 'replace', reason, replacePaths, ...(await creation()) };
  }
  const [before, after] = [prior.object.value, update.object.value];
  if (!sameValue(before, after) || concealsMore(after, before)) {
    const { object: planned, releasesFirst } = update;
    return { ...blank, action: 'update', planned, ...(releasesFirst && { releasesFirst }) };
  }
  return { ...blank, planned: { ...prior.object, inputs: update.object.inputs } };
}

function whyReplace(
  { planning, changes, dragged }: Upstream,
  resource: Resource,
  prior: StoredResource,
  relocatedBy: readonly string[],
  cannotUpdate: boolean,
): Reason | null {
  const { ledger, selection } = planning;
  if (prior.tainted) return { kind: 'tainted' };
  if (relocatedBy.length > 0) return { kind: 'relocated', settings: relocatedBy };
  if (selection.replaced.has(formatAddress(resource.address))) return { kind: 'requested' };
  const dragger = dragged.get(formatAddress(resource.address));
  const trigger =
    dragger ??
    resource.replaceWith.find((address) => {
      const born = prior.dependencies[address];
      if (born === undefined || !changes.has(address)) return false;
      if (changes.get(address)?.address.mode === 'data') return false;
      return changes.get(address)?.action === 'replace' || ledger.current(address)?.born !== born;
    });
  if (trigger !== undefined) return { kind: 'replaced-with', address: trigger };
  return cannotUpdate ? { kind: 'cannot-update' } : null;
}

function notOursToReplace(): Error {
  return failure(
    'preexisting',
    'It would have to be replaced, and it existed before this deployment.',
    {
      hint: 'Delete it yourself and apply again, or take the change back.',
    },
  );
}
