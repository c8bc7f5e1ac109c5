import { formatAddress } from '../model/address.js';
import { error, warning, type Diagnostic } from '../model/diagnostic.js';
import type { Footprint } from '../model/driver.js';
import { appendTo } from '../model/graph.js';
import { isEffective, type Change } from '../model/plan.js';
import { objectKey, type StoredResource } from '../model/state.js';
import { isOwned } from './claims.js';
import type { Planning } from './planning.js';
import { driverOf } from './run.js';

/**
 * Objects to each change that deletes something, such as a namespace, without which a resource
 * that the plan keeps or makes would be lost.
 */
export function cascades(planning: Planning, changes: readonly Change[]): Diagnostic[] {
  const { run, ledger } = planning;
  const removers = removersAmong(planning, changes);
  if (removers.size === 0) return [];
  const casualties = new Map<Change, string[]>();
  const hurt = (address: string, footprint: Footprint | undefined, isMade: boolean): Change[] =>
    [...new Set(footprint?.needs.flatMap((name) => removers.get(name) ?? []))].filter(
      // What is replaced is there again for what is made.
      (it) => formatAddress(it.address) !== address && !(isMade && it.action === 'replace'),
    );

  const byKey = new Map(changes.map((change) => [change.prior?.key, change]));
  for (const stored of ledger.resources.filter(({ address }) => address.mode === 'managed')) {
    const [address, action] = [formatAddress(stored.address), byKey.get(objectKey(stored))?.action];
    if (action === 'delete' || action === 'replace') continue;
    for (const remover of hurt(address, storedFootprint(planning, stored), false)) {
      const message = `It is not deleted by itself, but goes with ${formatAddress(remover.address)}.`;
      if (action !== 'forget') appendTo(casualties, remover, address);
      else run.emit({ kind: 'diagnostic', diagnostic: warning('goes-too', message, { address }) });
    }
  }
  for (const change of changes.filter((it) => it.action === 'create' || it.action === 'replace')) {
    const awaited = new Set(change.awaits.map((key) => byKey.get(key)));
    for (const remover of hurt(
      formatAddress(change.address),
      plannedFootprint(planning, change),
      true,
    )) {
      if (!awaited.has(remover)) appendTo(casualties, remover, formatAddress(change.address));
    }
  }
  return [...casualties].map(([remover, addresses]) => objection(remover, addresses));
}

/** The change that deletes each thing. An update deletes what it no longer holds. */
function removersAmong(planning: Planning, changes: readonly Change[]): Map<string, Change> {
  const removers = new Map<string, Change>();
  for (const change of changes.filter(isEffective)) {
    const stored = change.prior && planning.ledger.find(change.prior.key);
    const dropsChildren = change.children.some(({ action }) => action === 'delete');
    const deletes = stored && isOwned(planning.run, stored) && change.action !== 'forget';
    if (!stored || !(change.action === 'update' ? dropsChildren : deletes)) continue;
    const kept = new Set(
      change.action === 'update' ? plannedFootprint(planning, change)?.holds : [],
    );
    for (const name of storedFootprint(planning, stored)?.holds ?? []) {
      if (!kept.has(name)) removers.set(name, change);
    }
  }
  return removers;
}

function storedFootprint({ run }: Planning, stored: StoredResource): Footprint | undefined {
  const { address, connection, object } = stored;
  return driverOf(run, connection.driver).naming?.footprint(
    connection.identity,
    address.type,
    object,
  );
}

function plannedFootprint({ run, identities }: Planning, change: Change): Footprint | undefined {
  const { address, driver, planned } = change;
  const identity = identities.get(formatAddress(address)) ?? {};
  return planned
    ? driverOf(run, driver).naming?.footprint(identity, address.type, planned)
    : undefined;
}

function objection({ address, action }: Change, [first, ...others]: readonly string[]): Diagnostic {
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  const message = `To ${action} it would also delete ${first}${more}, which this plan keeps.`;
  return error('still-in-use', message, {
    address: formatAddress(address),
    hint:
      action === 'replace'
        ? 'Pass --replace for those too.'
        : 'Keep it, or remove those too. To leave its objects in place, forget it with "topoplan state rm".',
  });
}
