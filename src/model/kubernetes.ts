/**
 * The contract between the catalog, which decides what objects and releases there are, and the
 * Kubernetes driver. `V` is an expression on the catalog's side and a value on the driver's. An
 * optional member may also be null, which means the same as its absence.
 */
export const kubernetesDriver = 'kubernetes';
export const manifestType = 'kubernetes_manifest';
export const releaseType = 'helm_release';

/**
 * The way to a cluster. With none of these, it is the current context of the files that kubectl
 * would read. Its identity, which state keeps, adds `server` and the `context` that was used.
 */
export type ClusterSettings<V> = {
  /** A file, absolute or relative to the project. */
  readonly kubeconfig?: V;
  /** In place of a file: a kubeconfig as text or as a map. */
  readonly kubeconfig_content?: V;
  readonly context?: V;
  /** These override what the kubeconfig says. With `host`, no kubeconfig is read unless named. */
  readonly host?: V;
  readonly token?: V;
  /** Each of the three is PEM text, that text in base64, or a file's path from the project. */
  readonly ca_certificate?: V;
  readonly client_certificate?: V;
  readonly client_key?: V;
  /** False skips the check of the server's certificate. It may be the text "false". */
  readonly verify_tls?: V;
  /** A Google service account's key, as JSON text or a map, which is exchanged for a token. */
  readonly gcp_service_account?: V;
  /** Variables for an exec plugin, such as AWS keys. */
  readonly exec_environment?: V;
};

/** The inputs of a `kubernetes_manifest`. Its data source takes the first two. */
export type ManifestInputs<V> = {
  /** With `apiVersion`, `kind` and `metadata.name`. */
  readonly manifest: V;
  /** For a namespaced object whose manifest names none. Default: `default`. */
  readonly namespace?: V;
  /**
   * What to do with an object that is there before its creation: `apply` (the default) the
   * manifest over it, `leave` it as it is, or `refuse`. It is never deleted.
   */
  readonly if_exists?: V;
  /** Whether a create or update lasts until the object is ready. */
  readonly wait?: V;
  /** In seconds, for readiness and for deletion. Default: 300. */
  readonly timeout?: V;
  /** Whether to take over any field that another manager holds. */
  readonly force_conflicts?: V;
  readonly grace_period_seconds?: V;
  readonly propagation_policy?: V;
};

export type ManifestValue<V> = {
  /** The fields that the blueprint sets, in the server's spelling once the server has seen them. */
  readonly manifest: V;
  readonly uid: V;
  /** Whether the object was there before, and so is never deleted. */
  readonly preexisting: V;
  /** The whole live object without `managedFields`. A change in it is no drift. */
  readonly object: V;
};

/** The inputs of a `helm_release`. Its data source reads a release that exists. */
export type ReleaseInputs<V> = {
  readonly name: V;
  readonly namespace?: V;
  /** A name in `repository`, a URL, or the path of the chart that `chart_files` holds. */
  readonly chart: V;
  /** For a local chart: each file in base64 by its path in the folder, or an archive under ''. */
  readonly chart_files?: V;
  /** `{url, flags}`, with the flags of `helm repo add`. */
  readonly repository?: V;
  /** The text of each values file, in order. */
  readonly values?: V;
  /** A list of `{name, value}`, as for `--set`. */
  readonly set?: V;
  /** Helm's other flags, as a list of `{name, value?}` without dashes. */
  readonly flags?: V;
  /** `{path?, source?}`: the program to run, and the URL of an archive that holds it. */
  readonly helm?: V;
  /** In seconds, for one run of helm. */
  readonly timeout?: V;
};

export type ReleaseValue<V> = {
  readonly name: V;
  readonly namespace: V;
  /** `{name, version, digest}`. */
  readonly chart: V;
  readonly values: V;
  /** Each rendered object's manifest, by `Kind/name` or `Kind/namespace/name`. */
  readonly objects: V;
  readonly preexisting: V;
  /**
   * What `helm status --output json` prints, without the chart and without the manifests of the
   * release and its hooks. A change in it is no drift.
   */
  readonly status: V;
  /** Each live object, by the keys of `objects`. A change in it is no drift. */
  readonly live: V;
};
