import { formatAddress, namesOf, type ResourceAddress } from '../model/address.js';
import { error, failure, TopoplanError } from '../model/diagnostic.js';
import { reachable, reversed, type Edges } from '../model/graph.js';
import type { Ledger } from '../model/ledger.js';
import type { Goal } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { suggest } from '../model/suggestion.js';

/** Addresses or node names, as the user gave them. */
export interface Filters {
  readonly target: readonly string[];
  readonly exclude: readonly string[];
  readonly replace: readonly string[];
  /** Clusters, by id or by name. */
  readonly cluster?: readonly string[];
  readonly excludeCluster?: readonly string[];
  /**
   * The resources that the command is about. Any other is held as it is stored, unless something
   * that it depends on changes.
   */
  readonly focus?: (address: ResourceAddress) => boolean;
  /** Addresses in the focus that are there only to be put right. An edit alone does not change them. */
  readonly watched?: ReadonlySet<string>;
}

/** Canonical addresses. */
export interface Selection {
  /** What the plan covers. Each declared resource in it has its dependencies in it too. */
  readonly covered: ReadonlySet<string>;
  readonly excluded: ReadonlySet<string>;
  readonly replaced: ReadonlySet<string>;
  readonly focus: Filters['focus'];
  readonly watched: Filters['watched'];
}

export function select(goal: Goal, filters: Filters, desired: Desired, ledger: Ledger): Selection {
  const declared = goal === 'converge' ? desired.resources : new Map<string, never>();
  const known = [...desired.resources.values(), ...ledger.resources].map(({ address }) => address);
  const [targets, excludes, replaced] = matchAll(filters, known);

  const dependencies: Edges<string> = (address) => declared.get(address)?.dependencies ?? [];
  const excluded = reachable(excludes, reversed(declared.keys(), dependencies));
  // To delete a target, all that still depends on it must be deleted or changed first.
  const doomed = [...targets].filter((address) => goal !== 'inspect' && !declared.has(address));
  const { focus } = filters;
  const wanted =
    filters.target.length === 0 && !filters.cluster?.length
      ? known
          .filter((it) => !focus || focus(it) || declared.has(formatAddress(it)))
          .map(formatAddress)
      : reachable([...targets, ...storedDependents(ledger, doomed)], dependencies);
  const covered = new Set([...wanted].filter((address) => !excluded.has(address)));

  const isReplaceable = (address: string): boolean =>
    covered.has(address) &&
    (declared.get(address)?.address.mode === 'managed' || declared.get(address)?.isPinned === true);
  const lost = [...replaced].filter((address) => !isReplaceable(address));
  if (lost.length > 0) {
    throw new TopoplanError(
      lost.map((address) =>
        error('invalid-replace', `${address} cannot be replaced in this plan.`, {
          hint: 'It must be in the blueprint, no data source, within --target and outside --exclude.',
        }),
      ),
    );
  }
  return { covered, excluded, replaced, focus, watched: filters.watched };
}

/** The addresses, and those of all that depends on them in state. */
export function storedDependents(ledger: Ledger, addresses: readonly string[]): Set<string> {
  const starts = new Set(addresses);
  const { resources } = ledger;
  const found = reachable(
    resources.filter(({ address }) => starts.has(formatAddress(address))),
    reversed(resources, (resource) => ledger.dependenciesOf(resource)),
  );
  return new Set([...found].map(({ address }) => formatAddress(address)));
}

function matchAll(
  filters: Filters,
  known: readonly ResourceAddress[],
): [Set<string>, Set<string>, Set<string>] {
  const { target, exclude, replace, cluster = [], excludeCluster = [] } = filters;
  requireMatches([...target, ...exclude, ...replace], known);
  const matching = (names: readonly string[]): Set<string> =>
    new Set(known.filter(isNamedBy(names)).map(formatAddress));
  const [within, without] = [cluster, excludeCluster].map((it) => matching(clusterIds(it, known)));
  const named = target.length > 0 ? matching(target) : within;
  const targets = [...(named ?? [])].filter((it) => cluster.length === 0 || within?.has(it));
  return [new Set(targets), new Set([...matching(exclude), ...(without ?? [])]), matching(replace)];
}

/** A bare name stands for the one cluster that has it. */
function clusterIds(names: readonly string[], known: readonly ResourceAddress[]): string[] {
  if (names.length === 0) return [];
  const ids = [...new Set(known.flatMap(({ instance }) => instance.cluster ?? []))];
  return names.map((name) => {
    const [id, ...others] = ids.filter((it) => it === name || it.endsWith(`+${name}`));
    if (id === undefined) {
      const bare = ids.map((it) => it.slice(it.indexOf('+') + 1));
      throw failure('unknown-cluster', `Nothing is placed on a cluster "${name}".`, {
        hint: suggest(name, [...ids, ...bare]) ?? '"topoplan place" lists where each app goes.',
      });
    }
    if (others.length === 0) return id;
    throw failure('unknown-cluster', `Several clusters are named "${name}".`, {
      hint: `Write one of ${[id, ...others].join(', ')}.`,
    });
  });
}

export function isNamedBy(names: readonly string[]): (address: ResourceAddress) => boolean {
  const wanted = new Set(names);
  return (address) => wanted.size > 0 && namesOf(address).some((name) => wanted.has(name));
}

/** A misspelt name must not pass for an empty selection. */
export function requireMatches(names: readonly string[], known: readonly ResourceAddress[]): void {
  if (names.length === 0) return;
  const valid = new Set(known.flatMap(namesOf));
  const problems = names
    .filter((name) => !valid.has(name))
    .map((name) =>
      error('unknown-address', `No resource matches "${name}".`, {
        hint: suggest(name, valid) ?? 'Give an address, or the name of a node that has resources.',
      }),
    );
  if (problems.length > 0) throw new TopoplanError(problems);
}
