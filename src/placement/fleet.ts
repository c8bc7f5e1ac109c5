import { compareText } from '../model/equality.js';
import type { Cluster } from '../model/fleet.js';
import { appendTo } from '../model/graph.js';
import { suggest } from '../model/suggestion.js';
import { readClusters, readLabel, type ClusterEntry, type ResolvePath } from './cluster-entry.js';
import type { Document } from './documents.js';
import { readEmcoctlCluster } from './emcoctl.js';
import { placeOf } from './field.js';
import { warnOfLookalikes } from './lookalikes.js';

/** A provider's clusters by name and by label. Each list is in the order of their ids. */
export interface Provider {
  readonly name: Map<string, Cluster[]>;
  readonly label: Map<string, Cluster[]>;
}

export interface Fleet {
  /** In the order of their ids. */
  readonly clusters: readonly Cluster[];
  /** The index of each in `clusters`. */
  readonly ranks: ReadonlyMap<Cluster, number>;
  readonly providers: ReadonlyMap<string, Provider>;
  /** By id. */
  readonly entries: ReadonlyMap<string, ClusterEntry>;
}

export function describesFleet({ kind }: Document): boolean {
  return kind === 'clusters' || kind === 'provider' || kind === 'cluster' || kind === 'label';
}

export function readFleet(documents: readonly Document[], resolvePath: ResolvePath): Fleet {
  const entries = distinct(documents.flatMap((document) => entriesOf(document, resolvePath)));
  for (const [id, added] of readLabels(documents, entries)) {
    const entry = entries.get(id);
    if (!entry) continue;
    const labels = [...new Set([...entry.cluster.labels, ...added])];
    entries.set(id, { ...entry, cluster: { ...entry.cluster, labels } });
  }
  warnOfLookalikes([...entries.values()]);
  const clusters = [...entries.values()]
    .map(({ cluster }) => cluster)
    .toSorted((a, b) => compareText(a.id, b.id));
  const declared = documents
    .filter(({ kind }) => kind === 'provider')
    .flatMap(({ field }) => field.at('metadata').at('name').requiredText() ?? []);
  return {
    clusters,
    ranks: new Map(clusters.map((cluster, index) => [cluster, index])),
    providers: indexProviders(declared, clusters),
    entries,
  };
}

/** The union of some lists, in the order of their ids. To mark ranks is far faster than to sort. */
export function inOrder(fleet: Fleet, lists: readonly Iterable<Cluster>[]): Cluster[] {
  const marks = new Uint8Array(fleet.clusters.length);
  for (const list of lists) {
    for (const cluster of list) marks[fleet.ranks.get(cluster) ?? -1] = 1;
  }
  const union: Cluster[] = [];
  for (let rank = marks.indexOf(1); rank >= 0; rank = marks.indexOf(1, rank + 1)) {
    const cluster = fleet.clusters[rank];
    if (cluster) union.push(cluster);
  }
  return union;
}

function entriesOf(document: Document, resolvePath: ResolvePath): ClusterEntry[] {
  if (document.kind === 'cluster') {
    const entry = readEmcoctlCluster(document.field, document.provider, resolvePath);
    return entry ? [entry] : [];
  }
  const isOurs = document.kind === 'clusters' || document.kind === 'unknown';
  return isOurs ? readClusters(document.field, resolvePath) : [];
}

function distinct(entries: readonly ClusterEntry[]): Map<string, ClusterEntry> {
  const byId = new Map<string, ClusterEntry>();
  for (const entry of entries) {
    const { id } = entry.cluster;
    const earlier = byId.get(id);
    if (earlier) {
      const message = `The cluster ${id} is declared already, at ${placeOf(earlier.field)}.`;
      entry.field.refuse('duplicate-cluster', message, 'Remove or rename one of the two.');
    } else byId.set(id, entry);
  }
  return byId;
}

/** The labels that emcoctl documents give, by cluster id. */
function readLabels(
  documents: readonly Document[],
  entries: ReadonlyMap<string, ClusterEntry>,
): Map<string, string[]> {
  const labels = new Map<string, string[]>();
  for (const document of documents) {
    if (document.kind !== 'label') continue;
    const { cluster, field } = document;
    const label = readLabel(field.either(['label-name', 'clusterLabel']));
    if (!entries.has(cluster)) {
      const message = `This labels ${cluster}, which is not in the fleet.`;
      const hint = field.deservesHint ? suggest(cluster, entries.keys()) : undefined;
      field.refuse('unknown-cluster', message, hint);
    } else if (label !== undefined) appendTo(labels, cluster, label);
  }
  return labels;
}

function indexProviders(
  declared: readonly string[],
  clusters: readonly Cluster[],
): Map<string, Provider> {
  const empty = (): Provider => ({ name: new Map(), label: new Map() });
  const providers = new Map(declared.map((name) => [name, empty()]));
  for (const cluster of clusters) {
    const provider = providers.get(cluster.provider) ?? empty();
    providers.set(cluster.provider, provider);
    provider.name.set(cluster.name, [cluster]);
    for (const label of cluster.labels) appendTo(provider.label, label, cluster);
  }
  return providers;
}
