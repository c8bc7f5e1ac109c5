import { formatDeclaration } from '../model/address.js';
import { compareText } from '../model/equality.js';
import type { Rollout, Share } from '../model/fleet.js';
import { appendTo, dependencyOrder } from '../model/graph.js';
import { isEffective, type Change } from '../model/plan.js';
import { step, type Step, type WorkStep } from './step.js';

/** Clusters whose steps start together, once the wave before is over. */
export interface Wave {
  readonly clusters: readonly string[];
  readonly steps: WorkStep[];
}

export interface Schedule {
  /** With the gates between waves, and the checks of readiness that they wait for. */
  readonly steps: readonly Step[];
  readonly waves: readonly Wave[];
}

export function sizeOf(
  { kind, amount }: Share,
  clusters: number,
  round: (n: number) => number,
): number {
  return kind === 'count' ? amount : round((amount * clusters) / 100);
}

/** Orders the steps that change clusters into waves. */
export function scheduleWaves(steps: readonly Step[], rollout: Rollout | null): Schedule {
  if (!rollout) return { steps, waves: [] };
  const waves = roundsOf(steps).flatMap((round) => divide(round, rollout));
  const { before, checks } = addChecks(steps, waves);

  const gates: Step[] = [];
  let earlier: readonly Step[] = before;
  for (const wave of waves) {
    const gate = step({ kind: 'join' });
    for (const other of earlier) gate.follows.push(other);
    for (const member of wave.steps) member.follows.push(gate);
    gates.push(gate);
    earlier = wave.steps;
  }
  return { steps: [...steps, ...checks, ...gates], waves };
}

export function clusterOf({ change }: WorkStep): string {
  return change.address.instance.cluster ?? '';
}

function changesCluster(candidate: Step): candidate is WorkStep {
  return candidate.kind !== 'join' && clusterOf(candidate) !== '' && isEffective(candidate.change);
}

/**
 * A step that waits for a change on another cluster cannot be in a first wave before that one. It
 * goes into a later round, which has waves of its own.
 */
function roundsOf(steps: readonly Step[]): WorkStep[][] {
  /** The latest round that a step comes after, and up to two of the clusters changed in it. */
  const reached = new Map<Step, { round: number; clusters: string[] }>();
  const edges = ({ needs, follows }: Step): Step[] => [...needs, ...follows];
  const rounds: WorkStep[][] = [];
  for (const each of dependencyOrder(steps, edges)) {
    const earlier = edges(each).flatMap((other) => reached.get(other) ?? []);
    const latest = earlier.reduce((most, { round }) => Math.max(most, round), 0);
    const clusters = new Set(earlier.flatMap((it) => (it.round === latest ? it.clusters : [])));
    if (!changesCluster(each)) {
      reached.set(each, { round: latest, clusters: [...clusters].slice(0, 2) });
      continue;
    }
    clusters.delete(clusterOf(each));
    const round = clusters.size > 0 ? latest + 1 : latest;
    reached.set(each, { round, clusters: [clusterOf(each)] });
    (rounds[round] ??= []).push(each);
  }
  return rounds;
}

function divide(round: readonly WorkStep[], { waves: shares }: Rollout): Wave[] {
  const byCluster = new Map<string, WorkStep[]>();
  for (const member of round) appendTo(byCluster, clusterOf(member), member);
  const left = [...byCluster.keys()].toSorted(compareText);
  return [...shares.map((share) => sizeOf(share, byCluster.size, Math.ceil)), Infinity]
    .map((size) => left.splice(0, size))
    .filter((clusters) => clusters.length > 0)
    .map((clusters) => ({ clusters, steps: clusters.flatMap((id) => byCluster.get(id) ?? []) }));
}

/**
 * Has every wave but the last wait for what it makes. Where a changing node is up to date already,
 * it is checked too, before the first wave or with its cluster's. Otherwise a rollout that has
 * stopped at an unready cluster would go on past it when it is run again.
 */
function addChecks(
  steps: readonly Step[],
  waves: readonly Wave[],
): { before: Step[]; checks: Step[] } {
  const nodeOf = ({ address }: Change): string => formatDeclaration(address);
  const makes = (wave: Wave): WorkStep[] => wave.steps.filter(({ kind }) => kind === 'make');
  const changing = new Set(waves.flatMap(makes).map(({ change }) => nodeOf(change)));
  const checks: Step[] = [];
  const check = ({ change }: WorkStep, needs: readonly Step[] = []): WorkStep => {
    const ready = step({ kind: 'ready', change });
    ready.needs.push(...needs);
    checks.push(ready);
    return ready;
  };
  const gating = new Map<Step, Step>();
  for (const wave of waves.slice(0, -1)) {
    for (const make of makes(wave)) {
      const ready = check(make, [make]);
      gating.set(make, ready);
      wave.steps.push(ready);
    }
  }
  for (const { needs } of steps.filter((each) => each.kind === 'join' && each.isHandover)) {
    const arrivals = needs.filter((each) => each.kind !== 'join');
    for (const make of arrivals) needs.push(gating.get(make) ?? check(make, [make]));
  }

  const firstWaves = new Map(waves.toReversed().flatMap((it) => it.clusters.map((id) => [id, it])));
  const before: Step[] = [];
  for (const each of steps) {
    if (each.kind !== 'make' || clusterOf(each) === '' || each.change.action !== 'no-op') continue;
    const wave = firstWaves.get(clusterOf(each));
    if (!changing.has(nodeOf(each.change)) || wave === waves.at(-1)) continue;
    (wave?.steps ?? before).push(check(each));
  }
  return { before, checks };
}
