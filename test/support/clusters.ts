// The core is plain JavaScript, so that the benchmark can import it too.
export { startClusters, type Cluster, type Clusters, type KeyPair } from './clusters/start.mjs';
