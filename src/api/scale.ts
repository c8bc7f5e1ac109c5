import { formatAddress, slotOf, type ResourceAddress } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import type { Ledger } from '../model/ledger.js';
import type { Desired } from '../model/resource.js';
import { isHalfDone } from '../model/script-program.js';
import { suggest } from '../model/suggestion.js';
import type { ApplyResult, ApprovalOptions } from './apply.js';
import { compileInstalled, doDayTwo, installed, planDayTwo, type DayTwo } from './day-two.js';
import type { DayTwoOptions, TeardownOptions } from './options.js';
import { requireRemovalsApplied } from './pending-removals.js';
import type { PlanResult } from './plan-result.js';
import { prepare, type Planning, type Prepared } from './planning.js';

export interface PlanScaleOptions extends DayTwoOptions {
  /** A node or a scaling group. Inside a Component: `module.COMPONENT.NAME`. */
  readonly node: string;
  /** How many instances it is to have in each instance of what contains it. */
  readonly count: number;
}

export interface ScaleOptions extends PlanScaleOptions, TeardownOptions, ApprovalOptions {}

/** Installs or uninstalls instances. The count stands until the blueprint's own changes. */
export function scale(options: ScaleOptions): Promise<ApplyResult> {
  return doDayTwo(options, scaling(options));
}

/** Shows what `scale` would change. */
export function planScale(options: PlanScaleOptions): Promise<PlanResult> {
  return planDayTwo(options, scaling(options));
}

function scaling(options: PlanScaleOptions & TeardownOptions): DayTwo {
  return {
    purpose: `scale ${options.node} ${options.count}`,
    workflow: { name: 'scale', ignoresFailure: options.ignoreFailure === true },
    prepare: (planning) => prepareScale(planning, options),
  };
}

async function prepareScale(planning: Planning, options: PlanScaleOptions): Promise<Prepared> {
  const { node, count } = options;
  if (!Number.isSafeInteger(count) || count < 0) {
    throw failure('invalid-count', 'A count is a whole number, 0 or more.');
  }
  const { state } = planning.loaded;
  const counts = { ...state.decisions.counts, [node]: { count, over: [] } };
  const wished = { ...state, decisions: { ...state.decisions, counts } };
  const loaded = { ...planning.loaded, state: wished };
  const found = await compileInstalled({ ...planning, loaded }, options);
  const { desired, counts: scaled } = found.compiled;
  if (!scaled.names.includes(node)) {
    throw failure('unknown-node', `The blueprint has no node or scaling group "${node}".`, {
      hint: suggest(node, scaled.names),
    });
  }

  const stored = new Map(state.resources.map((it) => [slotOf(it.address), it]));
  const declared = new Set([...desired.resources.values()].map(({ address }) => slotOf(address)));
  const isScaled = (address: ResourceAddress): boolean => scaled.scalesWith(address.instance, node);
  const ledger = installed(planning, desired);
  requireSameClusters(ledger, desired, isScaled);
  requireRemovalsApplied(ledger, found.compiled, node);
  const behind = leftBehind(ledger, desired, isScaled);
  const focus = (address: ResourceAddress): boolean => {
    if (!isScaled(address)) return behind.has(formatAddress(address));
    const record = stored.get(slotOf(address));
    if (!record || !declared.has(slotOf(address))) return true;
    // What an earlier attempt has left half done is still to be installed.
    return record.tainted || isHalfDone(record.object);
  };
  return prepare(planning, 'converge', { ...options, focus }, async () => found);
}

/** To carry out an edited placement would take instances off a cluster, with none of them asked to go. */
function requireSameClusters(
  ledger: Ledger,
  { resources }: Desired,
  isScaled: (address: ResourceAddress) => boolean,
): void {
  const clustersOf = (all: readonly { address: ResourceAddress }[]): Set<string | undefined> =>
    new Set(all.filter((it) => isScaled(it.address)).map((it) => it.address.instance.cluster));
  const wanted = clustersOf([...resources.values()]);
  if (wanted.size === 0 || [...clustersOf(ledger.resources)].every((it) => wanted.has(it))) return;
  throw failure('not-applied', 'Its placement has changed since it was applied.', {
    hint: 'Apply first.',
  });
}

/** The resources that depend on what is scaled, and that an earlier attempt has not brought along. */
function leftBehind(
  ledger: Ledger,
  { resources }: Desired,
  isScaled: (address: ResourceAddress) => boolean,
): Set<string> {
  const scaled = new Set([...resources].flatMap(([key, it]) => (isScaled(it.address) ? key : [])));
  const behind = new Set<string>();
  for (const [key, { dependencies }] of resources) {
    const stored = ledger.current(key);
    const needed = dependencies.filter((it) => scaled.has(it));
    if (!stored || needed.length === 0) continue;
    const isUnaware = needed.some((it) => !Object.hasOwn(stored.dependencies, it));
    if (isUnaware || isHalfDone(stored.object)) behind.add(key);
  }
  return behind;
}
