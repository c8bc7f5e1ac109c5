import { withInstancesMoved } from '../catalog/instance-ids.js';
import { movesBetween, requireVacant, type Move } from '../engine/destinations.js';
import { readdress } from '../engine/moves.js';
import {
  formatAddress,
  formatInstance,
  formatNode,
  keyOf,
  modulesOf,
  outermostNode,
  type InstanceAddress,
  type ResourceAddress,
} from '../model/address.js';
import { compareText, sameExpression } from '../model/equality.js';
import { objectKey, recordEntry, type Decisions, type Entry, type State } from '../model/state.js';
import { mapOf } from '../model/value.js';
import { appendSound } from '../state/surgery.js';
import { withCommand } from './command.js';
import { withLock } from './deployment.js';
import type { BlueprintOptions, LockOptions, PlacementOptions } from './options.js';
import type { Planning } from './planning.js';
import { compileProject } from './project-blueprint.js';
import { loadProject } from './project.js';

/** The blueprint is read only for a move to another key. */
export interface StateMoveOptions extends BlueprintOptions, PlacementOptions, LockOptions {
  /** An address, an instance or a node's name, as is `to`. */
  readonly from: string;
  readonly to: string;
}

/** Changes addresses in state, and nothing in the world. */
export function stateMove(options: StateMoveOptions): Promise<{ from: string; to: string }[]> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    return withLock(command, project, { ...options, purpose: 'state mv' }, async (loaded) => {
      const { state } = loaded;
      const records = [...state.resources, ...state.pending.map(({ resource }) => resource)];
      const known = records.map(({ address }) => address);
      const planning = { command, project, loaded };
      const asked = movesBetween(options.from, options.to, known);
      const moves = await asDeclared(planning, options, asked);
      requireVacant(moves, known);
      const deployment = state.decisions.origin?.deployment ?? project.deployment;
      const decisions = decisionsAfter(deployment, state.decisions, moves, known);
      const entries = [...entriesFor(state, moves), { kind: 'decisions', decisions } as const];
      await loaded.record((journal) => appendSound(journal, entries));
      return moves
        .map(({ from, to }) => ({ from: formatAddress(from), to: formatAddress(to) }))
        .toSorted((a, b) => compareText(a.from, b.from));
    });
  });
}

/** A key leaves out the levels whose count is one, and only the blueprint knows those. */
async function asDeclared(
  planning: Omit<Planning, 'connections'>,
  options: StateMoveOptions,
  moves: readonly Move[],
): Promise<readonly Move[]> {
  if (moves.every(({ from, to }) => keysOf(from.instance) === keysOf(to.instance))) {
    return moves.map(({ from, to }) => ({
      from,
      to: { ...to, instance: withSlotsOf(from.instance, to.instance) },
    }));
  }
  const declared = (await compileProject(planning, 'inspect', options))?.compiled.desired.resources;
  return moves.map(({ from, to }) => ({
    from,
    to: declared?.get(formatAddress(to))?.address ?? to,
  }));
}

function keysOf(instance: InstanceAddress): string {
  return JSON.stringify([...modulesOf(instance), instance].map((it) => keyOf(it)));
}

function withSlotsOf(from: InstanceAddress, to: InstanceAddress): InstanceAddress {
  const within = from.within && to.within && withSlotsOf(from.within, to.within);
  return { ...to, ...(within && { within }), slot: from.slot };
}

function entriesFor({ resources, pending }: State, moves: readonly Move[]): Entry[] {
  const destinations = new Map(moves.map(({ from, to }) => [formatAddress(from), to]));
  const isMoved = ({ address }: { address: ResourceAddress }): boolean =>
    destinations.has(formatAddress(address));
  const put = resources.flatMap((resource) => {
    const moved = readdress(resource, destinations);
    return sameExpression(moved, resource) ? [] : [moved];
  });
  const begins = pending.flatMap(({ operation, resource }): Entry[] => {
    const moved = readdress(resource, destinations);
    if (sameExpression(moved, resource)) return [];
    return [{ kind: 'begin', pending: { operation, resource: moved } }];
  });
  const remove = resources.filter(isMoved).map(objectKey);
  const intents = pending.map(({ resource }) => resource);
  return [...begins, recordEntry({ remove, put, settle: intents.filter(isMoved).map(objectKey) })];
}

/** A Component has no resource of its own, so it moves with what is inside it. */
function withComponents(
  from: InstanceAddress,
  to: InstanceAddress,
): { from: InstanceAddress; to: InstanceAddress }[] {
  const [left, entered] = [from.within, to.within];
  const hasMoved = left && entered && formatInstance(left) !== formatInstance(entered);
  return [{ from, to }, ...(hasMoved ? withComponents(left, entered) : [])];
}

/** What was decided of an instance, or of a node's clusters, follows once all of it has left. */
function decisionsAfter(
  deployment: string,
  decisions: Decisions,
  moves: readonly Move[],
  known: readonly ResourceAddress[],
): Decisions {
  const leaving = new Set(moves.map(({ from }) => formatAddress(from)));
  const staying = known.filter((address) => !leaving.has(formatAddress(address)));
  const inUse = new Set(
    staying
      .flatMap(({ instance }) => [...modulesOf(instance), instance])
      .map((it) => formatInstance(it)),
  );
  const instances = new Map(
    moves
      .flatMap(({ from, to }) => withComponents(from.instance, to.instance))
      .filter(({ from, to }) => !inUse.has(formatInstance(from)) && !inUse.has(formatInstance(to)))
      .map((move) => [formatInstance(move.from), move]),
  );
  const nodes = new Set(staying.map(({ instance }) => outermostNode(instance)));
  const names = new Map(
    [...instances.values()]
      .map(({ from, to }) => [outermostNode(from), outermostNode(to)] as const)
      .filter(([from, to]) => !nodes.has(from) && !nodes.has(to)),
  );
  const occupied = new Set(staying.map(({ instance }) => instance.cluster));
  const crossing = [...instances.values()].filter(({ from, to }) => from.cluster !== to.cluster);
  const clusterAfter = (app: string, cluster: string): string => {
    const move = crossing.find(
      ({ from }) =>
        from.cluster === cluster && (outermostNode(from) === app || !occupied.has(cluster)),
    );
    return move?.to.cluster ?? cluster;
  };
  const placements = mapOf(
    Object.entries(decisions.placements).map(([app, places]) => [
      names.get(app) ?? app,
      mapOf(Object.entries(places).map(([cluster, why]) => [clusterAfter(app, cluster), why])),
    ]),
  );
  const moved = [...instances.values()];
  const counts = countsAfter(decisions.counts, moved, staying);
  return { ...withInstancesMoved(deployment, decisions, moved), placements, counts };
}

/** What `scale` has set follows a node whose last instances leave under the keys that they have. */
function countsAfter(
  counts: Decisions['counts'],
  moves: readonly { from: InstanceAddress; to: InstanceAddress }[],
  staying: readonly ResourceAddress[],
): Decisions['counts'] {
  const inUse = new Set(
    staying.flatMap(({ instance }) => [...modulesOf(instance), instance]).map(formatNode),
  );
  const names = new Map(
    moves
      .filter(({ from, to }) => keyOf(from) === keyOf(to))
      .map(({ from, to }) => [formatNode(from), formatNode(to)] as const)
      .filter(([from, to]) => !inUse.has(from) && !Object.hasOwn(counts, to)),
  );
  return mapOf(Object.entries(counts).map(([name, count]) => [names.get(name) ?? name, count]));
}
