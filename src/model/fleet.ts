import type { Locate } from './diagnostic.js';
import type { ValueMap } from './value.js';

/** One entry of a fleet. Plain data, as a saved plan holds it. */
export type Cluster = {
  /** `provider+name`, the name that it has in addresses. */
  readonly id: string;
  readonly provider: string;
  readonly name: string;
  readonly labels: readonly string[];
  /** Absolute or relative to the project. Null for the files that kubectl would read. */
  readonly kubeconfig: string | null;
  /** Where those files are on the machine that plans, for the blueprint to read. */
  readonly usualKubeconfig?: string;
  /** Null for the kubeconfig's current context. */
  readonly context: string | null;
  readonly cordoned: boolean;
  /** They override the deployment's inputs on this cluster. */
  readonly inputs: ValueMap;
};

/** A node or group, with the clusters that it runs on. */
export type App = {
  readonly name: string;
  /** In the order of their ids. */
  readonly clusters: readonly Cluster[];
  /** The ids of those that satisfy an `anyOf`. The app leaves no cluster before it runs on these. */
  readonly standIns: readonly string[];
};

/** Where a deployment's apps go. */
export interface Placement {
  readonly apps: readonly App[];
  /** Where an intent names its app. */
  readonly locateApp?: (app: string) => ReturnType<Locate>;
  /** Where a cluster's entry in the fleet is. It takes a path into the entry. */
  readonly locateCluster?: (id: string) => Locate | undefined;
}

/** By app and by cluster id: whether `allOf` put the app there, or an `anyOf` choice did. */
export type Placements = {
  readonly [app: string]: { readonly [cluster: string]: 'required' | 'chosen' };
};

/** A number of clusters, or a percentage of those that change. */
export type Share = { readonly kind: 'count' | 'percent'; readonly amount: number };

export type Rollout = {
  /** The clusters that these leave over make one last wave. */
  readonly waves: readonly Share[];
  /** How many clusters may fail before no further one is started. */
  readonly maxFailures: Share;
  /** How long a wave may take to become ready, in seconds. */
  readonly timeout: number;
};

/** The attribute by which a placed node reads its cluster. */
export const clusterAttribute = 'fleet_cluster';

export type ClusterDescription = Pick<
  Cluster,
  'id' | 'provider' | 'name' | 'kubeconfig' | 'context'
>;

export function describeCluster(cluster: Cluster): ClusterDescription {
  const { id, provider, name, kubeconfig, context } = cluster;
  return { id, provider, name, kubeconfig, context };
}
