import type { Cluster } from '../model/fleet.js';
import { isList, isMap, meaningOf, type ValueMap } from '../model/value.js';
import type { Field } from './field.js';

/** A cluster, with where it was declared. */
export interface ClusterEntry {
  readonly cluster: Cluster;
  readonly field: Field;
}

/** Turns a path that a file gives into one that is absolute or starts at the project. */
export type ResolvePath = (path: string, file: string) => string;

const clusterKeys = ['provider', 'name', 'labels', 'kubeconfig', 'context', 'cordoned', 'inputs'];
const longestPath = 4096;

/** An address's key joins its parts with `/`, and an id joins its own with `+`. */
const safeName = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u;

export function clusterId(provider: string, name: string): string {
  return `${provider}+${name}`;
}

/** Reads a document of our own fleet format. */
export function readClusters(document: Field, resolvePath: ResolvePath): ClusterEntry[] {
  document.expectKeys(['clusters']);
  return document
    .at('clusters')
    .items()
    .flatMap((field) => readCluster(field, resolvePath) ?? []);
}

function readCluster(field: Field, resolvePath: ResolvePath): ClusterEntry | undefined {
  const isClean = field.expectKeys(clusterKeys);
  // A missing key beside a misspelt one is the same mistake.
  const [provider, name] = [field.at('provider'), field.at('name')].map((part) =>
    isClean || part.isSet ? readName(part) : undefined,
  );
  const labels = readLabels(field.at('labels'));
  const kubeconfig = readPath(field.at('kubeconfig'), resolvePath);
  const context = field.at('context').text(longestPath);
  const cordoned = readFlag(field.at('cordoned'));
  const inputs = readInputs(field.at('inputs'));
  if (provider === undefined || name === undefined) return undefined;
  const id = clusterId(provider, name);
  return {
    cluster: { id, provider, name, labels, kubeconfig, context: context ?? name, cordoned, inputs },
    field,
  };
}

/** The name of a provider or a cluster, which `field` holds unless it is given. */
export function readName(field: Field, name = field.requiredText()): string | undefined {
  if (name === undefined || safeName.test(name)) return name;
  field.refuse(
    'invalid-name',
    `${field.name} gives a name that cannot be part of an address.`,
    'Use letters, digits and "_", and after the first also "-" and ".". A context may have any name.',
  );
  return undefined;
}

export function readPath(field: Field, resolvePath: ResolvePath): string | null {
  const path = field.text(longestPath);
  return path === undefined ? null : resolvePath(path, field.origin.file);
}

export function readLabel(field: Field): string | undefined {
  const label = field.requiredText();
  if (label === undefined || !/[\s,;\p{C}]/u.test(label)) return label;
  const message = `${field.name} has a space, a separator or an invisible character in it.`;
  field.refuse('invalid-label', message, 'Write several labels as a list: [edge, west].');
  return undefined;
}

function readLabels(field: Field): string[] {
  if (!field.isSet) return [];
  if (isMap(field.value)) {
    field.expected('a list', 'A label is a bare tag with no value: [edge, west].');
    return [];
  }
  const items = isList(field.value) ? field.items() : [field];
  return [...new Set(items.flatMap((item) => readLabel(item) ?? []))];
}

function readFlag(field: Field): boolean {
  const flag = meaningOf(field.value);
  if (field.isSet && typeof flag !== 'boolean') field.expected('true or false');
  return flag === true;
}

function readInputs(field: Field): ValueMap {
  if (isMap(field.value)) return field.value;
  if (field.isSet) field.expected('a map');
  return {};
}
