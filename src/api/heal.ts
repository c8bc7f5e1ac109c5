import type { Member } from '../catalog/errand.js';
import { Containment, healingOf, statusCheckOf } from '../catalog/healing.js';
import { filterInstances } from '../catalog/instance-filter.js';
import { examine } from '../engine/examination.js';
import { formatAddress, formatInstance } from '../model/address.js';
import { failure, TopoplanError, warning } from '../model/diagnostic.js';
import type { Event } from '../model/event.js';
import type { ApplyResult, ApprovalOptions } from './apply.js';
import {
  compileInstalled,
  doDayTwo,
  installed,
  planDayTwo,
  withErrands,
  type DayTwo,
} from './day-two.js';
import type { DayTwoOptions, TeardownOptions } from './options.js';
import type { PlanResult } from './plan-result.js';
import { prepare, type Planning, type Prepared } from './planning.js';
import type { Found } from './project-blueprint.js';

export interface PlanHealOptions extends DayTwoOptions {
  /** A node, or one instance by its id or as `web[1]`. Default: the whole deployment. */
  readonly node?: string;
  /** Whether an instance may be reinstalled. Default: true. */
  readonly reinstall?: boolean;
  /** Reinstall, with no check and no attempt to heal. */
  readonly forceReinstall?: boolean;
}

/** Here `ignoreFailure` is true by default, since what is broken often cannot be stopped. */
export interface HealOptions extends PlanHealOptions, TeardownOptions, ApprovalOptions {}

/**
 * Checks the status of instances, and heals or reinstalls those that fail. If `heal` operations
 * fail in their turn, a second plan reinstalls those instances.
 */
export async function heal(options: HealOptions = {}): Promise<ApplyResult> {
  const healed = new Map<string, string>();
  let failed: readonly string[] = [];
  const emit = (event: Event): void => {
    if (event.kind === 'finished') failed = event.failed;
    options.emit?.(event);
  };
  try {
    return await doDayTwo({ ...options, emit }, healing(options, { healed }));
  } catch (thrown) {
    const beyondHealing = failed.flatMap((address) => healed.get(address) ?? []);
    const isAllHealing = failed.length > 0 && beyondHealing.length === failed.length;
    const isStopped = options.signal?.aborted === true || options.abortSignal?.aborted === true;
    const goesOn = thrown instanceof TopoplanError && isAllHealing && !isStopped;
    if (!goesOn || options.reinstall === false) throw thrown;
    return doDayTwo(options, healing(options, { healed: new Map(), beyondHealing }));
  }
}

/** Runs the status checks, and shows what `heal` would do. */
export function planHeal(options: PlanHealOptions = {}): Promise<PlanResult> {
  return planDayTwo(options, healing(options, { healed: new Map() }));
}

interface Round {
  /** Takes the instance of each resource whose `heal` operations are planned. */
  readonly healed: Map<string, string>;
  /** The instances on which they have failed. */
  readonly beyondHealing?: readonly string[];
}

function healing(options: PlanHealOptions & TeardownOptions, round: Round): DayTwo {
  return {
    purpose: options.node === undefined ? 'heal' : `heal ${options.node}`,
    workflow: { name: 'heal', ignoresFailure: options.ignoreFailure !== false },
    prepare: (planning) => prepareHeal(planning, options, round),
  };
}

async function prepareHeal(
  planning: Planning,
  options: PlanHealOptions,
  { healed, beyondHealing = [] }: Round,
): Promise<Prepared> {
  const found = await compileInstalled(planning, options);
  const { desired } = found.compiled;
  const members = found.compiled.members();
  const ledger = installed(planning, desired);
  const containment = new Containment(members);
  const memberAt = (text: string): Member[] => [members.get(text) ?? []].flat();

  const scope = [...containment.subgraphOf(hostsOf(members, options.node))];
  const isForced = options.forceReinstall === true;
  const unhealthy = isForced
    ? scope
    : await findUnhealthy(planning, found, scope.flatMap(memberAt), options);
  const treatment = containment.treat(
    [...new Set([...unhealthy, ...beyondHealing])],
    (text) =>
      !isForced &&
      !beyondHealing.includes(text) &&
      memberAt(text).some(({ instance }) => healingOf(instance).length > 0),
  );
  const contained = treatment.contained.flatMap(memberAt);
  const replace = [
    ...treatment.reinstalled.flatMap(memberAt).flatMap(({ bodies }) => bodies),
    ...contained.flatMap(({ scripts }) => scripts),
  ].filter((address) => ledger.current(address)?.address.mode === 'managed');
  if (replace.length > 0 && options.reinstall === false) {
    throw failure(
      'reinstall-refused',
      `Only a reinstall can heal ${treatment.reinstalled.join(', ')}.`,
      {
        hint: 'Give it a "heal" operation, or leave out --no-reinstall.',
      },
    );
  }

  const errands = treatment.healed.flatMap(memberAt).map((it) => it.errand(healingOf(it.instance)));
  for (const { address } of errands)
    healed.set(formatAddress(address), formatInstance(address.instance));
  // To read the other resources is their check, and to plan them is their cure.
  const bodies = scope.flatMap(memberAt).flatMap((it) => it.bodies);
  const watched = new Set(bodies.filter((it) => ledger.current(it)?.address.mode === 'managed'));
  const focused = new Set([
    ...contained.flatMap((it) => [...it.scripts, ...it.bodies]),
    ...healed.keys(),
    ...watched,
  ]);
  return prepare(
    planning,
    'converge',
    { ...options, replace, watched, focus: (address) => focused.has(formatAddress(address)) },
    async () => withErrands(planning, found, errands),
  );
}

/** A heal covers the whole host of what it is asked about. */
function hostsOf(members: ReadonlyMap<string, Member>, name: string | undefined): string[] {
  if (name === undefined) return [...members.keys()];
  const all = [...members.values()].map(({ instance }) => instance);
  const isInstance = all.some(({ id }) => id === name);
  return filterInstances(all, isInstance ? { instance: [name] } : { node: [name] }).map(
    ({ host, address }) => host ?? formatInstance(address),
  );
}

/**
 * With nothing to tell by, an instance counts as healthy unless the user has named a node. The
 * inside of a Component is checked as a whole deployment is.
 */
async function findUnhealthy(
  { command, loaded: { state } }: Planning,
  { compiled: { desired } }: Found,
  members: readonly Member[],
  { node }: PlanHealOptions,
): Promise<string[]> {
  const checked = members.filter(({ instance }) => statusCheckOf(instance).length > 0);
  const checks = checked.map((it) => it.errand(statusCheckOf(it.instance)));
  const results = await examine(command, { state, desired }, checks);
  const failing = checks.flatMap(({ address }) => {
    const problems = results.get(formatAddress(address))?.flatMap((it) => it.diagnostics) ?? [];
    for (const { message, ...place } of problems) {
      const { file, line, column } = place;
      command.report([
        warning('unhealthy', message, { address: place.address, file, line, column }),
      ]);
    }
    return problems.length > 0 ? [address.instance] : [];
  });
  const covered = new Set(members.map(({ instance }) => formatInstance(instance.address)));
  const isSuspect = ({ instance, hasBody }: Member): boolean => {
    const { within } = instance.address;
    const isInside = within !== undefined && covered.has(formatInstance(within));
    return !isInside && !hasBody && statusCheckOf(instance).length === 0;
  };
  const unchecked = node === undefined ? [] : members.filter(isSuspect);
  return [...failing, ...unchecked.map(({ instance }) => instance.address)].map((it) =>
    formatInstance(it),
  );
}
