import { suggest } from '../model/suggestion.js';
import {
  clusterId,
  readName,
  readPath,
  type ClusterEntry,
  type ResolvePath,
} from './cluster-entry.js';
import { placeOf, type Field } from './field.js';

/** What an emcoctl document is. It has no kind, only the REST collection that it is sent to. */
export type Anchor =
  | { readonly kind: 'provider' }
  | { readonly kind: 'cluster'; readonly provider: string }
  | { readonly kind: 'label'; readonly cluster: string }
  | { readonly kind: 'activation'; readonly intentGroup: string }
  | { readonly kind: 'placement' }
  | { readonly kind: 'app-intent'; readonly intentGroup: string; readonly placement: string }
  | { readonly kind: 'other' };

const longestAnchor = 4096;

/** `collection` is the anchor's last step, which names the document for a person. */
export function readAnchor(document: Field): Anchor & { readonly collection: string } {
  const anchor = document.at('resourceContext').at('anchor').requiredText(longestAnchor) ?? '';
  const steps = anchor.split('/').filter((step) => step !== '');
  return { ...anchorOf(steps), collection: steps.at(-1) ?? '' };
}

function anchorOf(steps: readonly string[]): Anchor {
  const [root, provider = '', clusters, name = '', labels] = steps;
  if (root === 'cluster-providers') {
    if (steps.length === 1) return { kind: 'provider' };
    if (clusters !== 'clusters') return { kind: 'other' };
    if (steps.length === 3) return { kind: 'cluster', provider };
    const isLabel = steps.length === 5 && labels === 'labels';
    return isLabel ? { kind: 'label', cluster: clusterId(provider, name) } : { kind: 'other' };
  }
  const [owner, placement = '', collection] = steps.slice(-3);
  if (owner === 'deployment-intent-groups' && collection === 'intents') {
    return { kind: 'activation', intentGroup: steps.slice(0, -1).join('/') };
  }
  if (owner === 'generic-placement-intents' && collection === 'app-intents') {
    return { kind: 'app-intent', intentGroup: steps.slice(0, -3).join('/'), placement };
  }
  return { kind: collection === 'generic-placement-intents' ? 'placement' : 'other' };
}

/** EMCO uses the current context of a cluster's `file`. */
export function readEmcoctlCluster(
  field: Field,
  anchored: string,
  resolvePath: ResolvePath,
): ClusterEntry | undefined {
  const provider = readName(field.at('resourceContext').at('anchor'), anchored);
  const name = readName(field.at('metadata').at('name'));
  field.expectKeys(['version', 'resourceContext', 'metadata', 'spec', 'file'], 'warn');
  const kubeconfig = readPath(field.at('file'), resolvePath);
  if (provider === undefined || name === undefined) return undefined;
  const id = clusterId(provider, name);
  const context = kubeconfig === null ? name : null;
  return {
    cluster: { id, provider, name, labels: [], kubeconfig, context, cordoned: false, inputs: {} },
    field,
  };
}

/** The placement that each deployment intent group's `intents` documents make active. */
export function activePlacements(
  documents: readonly (Anchor & { readonly field: Field })[],
): Map<string, string> {
  const declared = new Map<string, Set<string>>();
  for (const document of documents) {
    if (document.kind !== 'app-intent') continue;
    const { intentGroup, placement } = document;
    declared.set(intentGroup, (declared.get(intentGroup) ?? new Set<string>()).add(placement));
  }
  const active = new Map<string, string>();
  const namedAt = new Map<string, Field>();
  for (const document of documents) {
    if (document.kind !== 'activation') continue;
    const { intentGroup } = document;
    const field = document.field.at('spec').at('intent').at('genericPlacementIntent');
    const name = field.text();
    if (name === undefined || active.get(intentGroup) === name) continue;
    const [earlier, names] = [namedAt.get(intentGroup), declared.get(intentGroup)];
    if (earlier) {
      const message = `Another placement is active already, by ${placeOf(earlier)}.`;
      field.refuse('ambiguous-placement', message, 'Keep one for a deployment intent group.');
    } else if (!names?.has(name)) {
      const message = `The active placement "${name}" has no app intents.`;
      const hint = suggest(name, names ?? []) ?? 'Give the file that holds them as a placement.';
      field.refuse('unknown-placement', message, hint);
    }
    active.set(intentGroup, name);
    namedAt.set(intentGroup, field);
  }
  return active;
}
