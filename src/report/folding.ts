import { formatAddress, type InstanceAddress, type ResourceAddress } from '../model/address.js';
import { groupBy } from '../model/grouping.js';
import { isList, isMap, type Value } from '../model/value.js';
import type { Difference } from './difference.js';
import { briefList } from './listing.js';
import { printable } from './style.js';
import { isPending, keyText, valueLines } from './value-text.js';

/** What the text of a plan says about one resource. */
export interface Entry {
  readonly address: ResourceAddress;
  /** All that is shown besides the address. */
  readonly shown: readonly string[];
}

export interface Fold<T> {
  readonly first: T;
  /** Empty for a resource that is not placed. */
  readonly clusters: readonly string[];
}

/** Joins the entries that differ in nothing but their cluster. */
export function foldClusters<T extends Entry>(entries: readonly T[]): Fold<T>[] {
  const groups = groupBy(entries, (entry) => {
    const { address, shown } = entry;
    if (address.instance.cluster === undefined) return entry;
    return JSON.stringify([foldedAddress(address), shown]);
  });
  return [...groups.values()].flatMap((group) => {
    const clusters = group.flatMap(({ address }) => address.instance.cluster ?? []);
    // Two deposed objects can share an address, and must not pass for one.
    if (new Set(clusters).size < clusters.length) {
      return group.map((first) => ({ first, clusters: [] }));
    }
    return group.slice(0, 1).map((first) => ({ first, clusters }));
  });
}

/** `kubernetes_manifest.web["*"]`: an address with a star for its cluster. */
export function foldedAddress(address: ResourceAddress): string {
  const starred = ({ within, ...instance }: InstanceAddress): InstanceAddress => ({
    ...instance,
    ...(within && { within: starred(within) }),
    ...(instance.cluster !== undefined && { cluster: '*' }),
  });
  return printable(formatAddress({ ...address, instance: starred(address.instance) }));
}

export function clustersLine(clusters: readonly string[]): string {
  return `on ${briefList(clusters, 8)}`;
}

const widestHeadline = 80;

/** `image 1.4 -> 1.5`, where all that is known to differ is one short value. */
export function headlineOf(differences: readonly Difference[]): string | undefined {
  const [only, ...others] = differences.filter(({ after }) => !isPending(after));
  if (!only || others.length > 0) return undefined;
  const { path, before, after } = only;
  const name = path.findLast((step) => typeof step === 'string');
  if (name === undefined || !isScalar(before) || !isScalar(after)) return undefined;
  const headline = `${keyText(name)} ${briefPair(before, after).join(' -> ')}`;
  return headline.length <= widestHeadline ? headline : undefined;
}

function isScalar(value: Value): boolean {
  return value !== null && !isList(value) && !isMap(value) && valueLines(value).length === 1;
}

/** Words lose their quotes, and two tags of one image lose its name. */
function briefPair(before: Value, after: Value): string[] {
  const isWord = (value: Value): value is string =>
    typeof value === 'string' && /^\S+$/.test(value);
  if (!isWord(before) || !isWord(after)) return [before, after].flatMap(valueLines);
  const [was, is] = [before, after].map((text) => /^(.+):(\w[\w.-]*)$/.exec(text));
  const isRetagged = was && is && was[1] === is[1];
  return (isRetagged ? [was[2] ?? '', is[2] ?? ''] : [before, after]).map(printable);
}
