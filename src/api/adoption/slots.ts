import { Expansion } from '../../blueprint/scaling/expansion.js';
import type { Level } from '../../blueprint/scaling/levels.js';
import type { ExportedInstance } from '../../formats/cloudify-instances.js';
import { error, warning, type Diagnostic } from '../../model/diagnostic.js';
import { compareText } from '../../model/equality.js';
import { appendTo } from '../../model/graph.js';
import { groupBy } from '../../model/grouping.js';
import { suggest } from '../../model/suggestion.js';
import type { Instance } from '../../model/topology.js';

export interface Slots {
  readonly instances: readonly Pick<Instance, 'address' | 'id' | 'index'>[];
  /** Of each node and scaling group that has instances, in each instance of its parent. */
  readonly counts: ReadonlyMap<string, number>;
  readonly diagnostics: readonly Diagnostic[];
}

/** One instance of a node or a scaling group, with the node instances that tell where it is. */
interface Occurrence {
  readonly id: string;
  readonly witnesses: readonly ExportedInstance[];
}

const askTheApi = 'cfy prints no relationships, groups or indexes. Save the reply of the REST API.';

/** Gives each exported instance its address, by what contains it, its groups and its index. */
export function matchSlots(levels: readonly Level[], exported: readonly ExportedInstance[]): Slots {
  const diagnostics = strangers(levels, exported);
  const sorted = exported.toSorted(
    (a, b) => (a.index ?? 0) - (b.index ?? 0) || compareText(a.id, b.id),
  );
  const occurrences = occurrencesIn(sorted);
  const ordered = new Map<string, readonly Occurrence[]>();
  const counts = new Map<string, number>();
  for (const level of levels) {
    const { name, node, parent } = level;
    const own = occurrences.get(name) ?? (node ? [] : soleGroup(level, levels, occurrences));
    const parents = parent === undefined ? undefined : ordered.get(parent);
    // What is wrong with its parent has been said.
    if (parent !== undefined && !parents) continue;
    const broods = own && (parents && own.length > 0 ? distribute(own, parents) : [own]);
    const [count = 0, ...others] = new Set(broods?.map(({ length }) => length));
    if (!broods) {
      const what = own
        ? `which instance of "${parent}" has each of "${name}"`
        : `how the group "${name}" is scaled`;
      diagnostics.push(
        error('unmatched-instances', `The file does not tell ${what}.`, { hint: askTheApi }),
      );
    } else if (others.length > 0) {
      const message = `The instances of "${parent}" have different numbers of "${name}".`;
      diagnostics.push(
        error('unmatched-instances', message, { hint: 'Even them out on the manager.' }),
      );
    } else {
      ordered.set(name, broods.flat());
      if (count > 0) counts.set(name, count);
    }
  }

  const expansion = new Expansion(levels, new Map(), ({ name }) => counts.get(name) ?? 0);
  const instances = levels.flatMap(({ name, node }) => {
    const found = (node && ordered.get(name)) ?? [];
    const indexes = found.flatMap(({ witnesses }) => witnesses[0]?.index ?? []);
    const hasIndexes = new Set(indexes).size === found.length;
    if (!hasIndexes && found.length > 1) {
      const message = `The file has no indexes for "${name}", so its instances are numbered anew.`;
      diagnostics.push(warning('missing-indexes', message, { hint: askTheApi }));
    }
    return found.flatMap(({ id }, at) => {
      const address = expansion.of(name)[at]?.address;
      return address
        ? [{ address, id, index: (hasIndexes ? indexes[at] : undefined) ?? at + 1 }]
        : [];
    });
  });
  return { instances, counts, diagnostics };
}

function strangers(levels: readonly Level[], exported: readonly ExportedInstance[]): Diagnostic[] {
  const nodes = new Set(levels.flatMap(({ node }) => node?.name ?? []));
  return exported
    .filter((it) => !nodes.has(it.node_id))
    .map(({ id, node_id: node }) =>
      error('unknown-node', `The blueprint has no node "${node}" for the instance ${id}.`, {
        hint:
          suggest(node, [...nodes]) ??
          'Adopt with the blueprint that the manager has, and edit it afterwards.',
      }),
    );
}

/** By the name of the node or group, in the order given. */
function occurrencesIn(instances: readonly ExportedInstance[]): Map<string, Occurrence[]> {
  const memberships = instances.flatMap((witness) =>
    [{ id: witness.id, name: witness.node_id }, ...(witness.scaling_groups ?? [])].map((it) => ({
      ...it,
      witness,
    })),
  );
  const occurrences = new Map<string, Occurrence[]>();
  for (const [name, all] of groupBy(memberships, (it) => it.name)) {
    for (const [id, members] of groupBy(all, (it) => it.id)) {
      appendTo(occurrences, name, { id, witnesses: members.map(({ witness }) => witness) });
    }
  }
  return occurrences;
}

/** A group that the file does not name has one instance if one of its nodes has. */
function soleGroup(
  { name }: Level,
  levels: readonly Level[],
  occurrences: ReadonlyMap<string, readonly Occurrence[]>,
): Occurrence[] | undefined {
  const members = levels
    .filter(({ parent }) => parent === name)
    .map((it) => (it.node ? (occurrences.get(it.name) ?? []) : soleGroup(it, levels, occurrences)));
  if (members.every((it) => it?.length === 0)) return [];
  return members.find((it) => it?.length === 1)?.map(({ witnesses }) => ({ id: name, witnesses }));
}

/** The children of each parent, or undefined if one's parent cannot be told. */
function distribute(
  children: readonly Occurrence[],
  parents: readonly Occurrence[],
): Occurrence[][] | undefined {
  if (parents.length === 1) return [[...children]];
  const broods = new Map(parents.map(({ id }): [string, Occurrence[]] => [id, []]));
  const byHost = groupBy(parents, ({ witnesses }) => witnesses[0]?.host_id ?? '');
  for (const child of children) {
    const named = child.witnesses.flatMap((it) => [
      ...(it.scaling_groups ?? []).map(({ id }) => id),
      ...(it.relationships ?? []).map(({ target_id: id }) => id),
    ]);
    const related = [...new Set(named)].filter((id) => broods.has(id));
    const host = child.witnesses[0]?.host_id;
    const hosted = (host ? byHost.get(host) : undefined)?.map(({ id }) => id);
    const [parent] = [related, hosted].find((ids) => ids?.length === 1) ?? [];
    if (parent === undefined) return undefined;
    broods.get(parent)?.push(child);
  }
  return [...broods.values()];
}
