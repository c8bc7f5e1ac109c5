/** Words for the command line. An object among them gives the program its standard input. */
export type ClientArguments = readonly (string | { readonly input: string })[];

export interface Cluster {
  /** Also the name of its context. */
  readonly name: string;
  readonly server: string;
  readonly caFile: string;
  /** For `admin`, who may do anything. No other cluster accepts it. */
  readonly token: string;
  /** For `limited`, who has no rights. */
  readonly limitedToken: string;
  /** A file with this cluster alone. */
  readonly kubeconfig: string;
  /** These two give standard output, and reject when the program fails. */
  kubectl(...args: ClientArguments): Promise<string>;
  helm(...args: ClientArguments): Promise<string>;
  /** As `admin`. A PATCH is a merge patch unless `contentType` says otherwise. */
  request<Body = unknown>(
    method: string,
    path: string,
    body?: unknown,
    contentType?: string,
  ): Promise<{ status: number; body: Body }>;
  /** Kills the server. */
  stop(): Promise<void>;
  /** Starts it again, on the same port and with the same data. */
  start(): Promise<void>;
}

export interface KeyPair {
  readonly certificateFile: string;
  readonly keyFile: string;
}

export interface Clusters {
  readonly clusters: readonly Cluster[];
  /** One file with the contexts c1 to cN, of which c1 is current. */
  readonly kubeconfig: string;
  /** A private HOME, KUBECONFIG, and a PATH that starts with kubectl and helm. */
  readonly environment: Readonly<Record<'HOME' | 'KUBECONFIG' | 'PATH', string>>;
  /** The servers' own certificate, for 127.0.0.1 and `cluster.test`. */
  readonly serving: KeyPair;
  /** A client certificate with which the user may do anything on every cluster. */
  issueCertificate(user: string): KeyPair;
  stop(): Promise<void>;
}

/**
 * Starts etcd and `count` API servers on loopback. `controllers` adds those that finish deleting a
 * namespace and collect garbage.
 */
export function startClusters(
  count: number,
  options?: { readonly controllers?: boolean },
): Promise<Clusters>;
