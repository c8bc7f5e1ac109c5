import { formatAddress, type ResourceAddress } from '../model/address.js';
import { diagnosticsOf, type Diagnostic } from '../model/diagnostic.js';
import type { Ledger } from '../model/ledger.js';
import type { Change, Deferral } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import type { ValueMap } from '../model/value.js';
import type { Claims } from './claims.js';
import type { Connections } from './connections.js';
import type { Refresher } from './refresh.js';
import { about, type Owner, type Run } from './run.js';
import type { Selection } from './selection.js';
import { deferralFor } from './unreachable.js';

/** What the parts of one plan share. */
export interface Planning {
  readonly run: Run;
  readonly desired: Desired;
  readonly ledger: Ledger;
  readonly selection: Selection;
  readonly connections: Connections;
  readonly refresher: Refresher;
  readonly claims: Claims;
  /** By address. */
  readonly deferred: Map<string, Deferral>;
  /** The ids of the clusters that have been found unreachable. */
  readonly unreachable: Set<string>;
  /** Where each declared resource will live, by address. */
  readonly identities: Map<string, ValueMap>;
  readonly problems: Diagnostic[];
  readonly onChange: ((change: Change) => void) | undefined;
}

/** Leaves a resource for the next plan. The first reason stands. */
export function defer({ deferred }: Planning, resource: ResourceAddress, reason: string): void {
  const [address, { cluster }] = [formatAddress(resource), resource.instance];
  if (deferred.has(address)) return;
  deferred.set(address, { address, reason, ...(cluster !== undefined && { cluster }) });
}

/** Notes why a resource could not be planned: a problem, unless its cluster is just unreachable. */
export function noteSetback(planning: Planning, owner: Owner, thrown: unknown): void {
  const diagnostics = diagnosticsOf(thrown);
  const reason = deferralFor(planning.run, owner.address, diagnostics);
  if (reason === undefined) {
    planning.problems.push(...diagnostics.map((found) => about(owner, found)));
    return;
  }
  defer(planning, owner.address, reason);
  const { cluster } = owner.address.instance;
  if (cluster !== undefined) planning.unreachable.add(cluster);
}
