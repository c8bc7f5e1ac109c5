import type { ClusterEntry } from './cluster-entry.js';
import type { Field } from './field.js';

/** Warns of what is valid in a fleet but is most likely a slip. */
export function warnOfLookalikes(entries: readonly ClusterEntry[]): void {
  const [checkProvider, checkLabel] = [spellingCheck('provider'), spellingCheck('label')];
  const owners = new Map<string, string>();
  for (const { cluster, field } of entries) {
    checkProvider(cluster.provider, field);
    for (const label of cluster.labels) checkLabel(label, field);
    const way = JSON.stringify([cluster.kubeconfig, cluster.context]);
    const owner = owners.get(way);
    if (owner === undefined) owners.set(way, cluster.id);
    else {
      const message = `${cluster.id} has the same kubeconfig and context as ${owner}.`;
      field.warn('shared-context', message, 'An app on both would own the same objects twice.');
    }
  }
}

/** A cluster with `Edge` among those with `edge` would lose its apps without a word. */
function spellingCheck(noun: string): (name: string, field: Field) => void {
  const seen = new Set<string>();
  const firstSpellings = new Map<string, string>();
  return (name, field) => {
    if (seen.has(name)) return;
    seen.add(name);
    const folded = name.normalize('NFKC').toLowerCase();
    const first = firstSpellings.get(folded);
    if (first === undefined) firstSpellings.set(folded, name);
    else {
      const message = `The ${noun} "${name}" is not the same as "${first}".`;
      field.warn('similar-names', message, 'Terms match exactly, so spell the two alike.');
    }
  };
}
