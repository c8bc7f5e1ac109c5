import { failure } from '../../model/diagnostic.js';
import type { Driver, Session, Subject } from '../../model/driver.js';
import { canonicalText } from '../../model/equality.js';
import { manifestType, releaseType } from '../../model/kubernetes.js';
import type { ValueMap } from '../../model/value.js';
import type { ApiServer } from './connection/api-server.js';
import { createConnector } from './connection/connector.js';
import { invalidKubeconfig } from './connection/kubeconfig.js';
import { footprintOf } from './footprint.js';
import type { ReleaseOptions } from './helm/options.js';
import { createReleases, type Releases } from './helm/releases.js';
import { textAt } from './objects/fields.js';
import { findTarget } from './objects/inputs.js';
import { LiveObjects } from './objects/live-objects.js';
import { keyOf } from './objects/object-name.js';
import { previewCreation } from './objects/plan-create.js';
import { brokenManifestPromises } from './objects/promises.js';
import { isPreexisting } from './objects/record.js';
import { openManifests } from './objects/session.js';
import { validateInputs } from './objects/validation.js';

export interface KubernetesOptions extends ReleaseOptions {
  /** Names this project and deployment, and no other. */
  readonly owner: string;
}

/** Raise this when a saved plan would come to do something else. */
const revision = '1';

/** The driver of `kubernetes_manifest` and `helm_release`. */
export function createKubernetesDriver(options: KubernetesOptions): Driver {
  const connector = createConnector(options);
  let helm: Releases | undefined;
  const releases = (): Releases => (helm ??= createReleases(options));
  const servers: ApiServer[] = [];

  const claim = (identity: ValueMap, type: string, inputs: ValueMap): string | undefined => {
    const server = textAt(identity, 'server');
    const name = type === releaseType ? undefined : findTarget(inputs);
    const within = type === releaseType ? releases().claim(type, inputs) : name && keyOf(name);
    if (server === undefined || within === undefined) return undefined;
    return canonicalText([server, type, within]);
  };

  return {
    origin: { name: 'topoplan/kubernetes', version: revision, digest: `kubernetes-${revision}` },
    readsBack: true,
    isPerCluster: true,
    observed: ['object', 'status', 'live'],
    absences: ['unreachable', invalidKubeconfig],
    routes: ['context'],
    naming: { claim, footprint: footprintOf, owns: (object) => !isPreexisting(object) },
    identify: (settings) => connector.identify(settings),
    validate: async (subject, inputs, ignoreChanges) =>
      isRelease(subject)
        ? releases().validate(subject, inputs, ignoreChanges)
        : validateInputs(inputs),
    preview: (subject, inputs) =>
      isRelease(subject) ? releases().preview(subject, inputs) : previewCreation(inputs).value,
    brokenPromises: (subject, promised, planned) =>
      isRelease(subject)
        ? releases().brokenPromises(subject, promised, planned)
        : brokenManifestPromises(promised, planned),
    children: (change) => (change.address.type === releaseType ? releases().children(change) : []),
    open: async (settings, warn) => {
      const server = connector.connect(settings, warn);
      servers.push(server);
      const objects = new LiveObjects(server);
      return byType(openManifests(server, objects, options.owner), () =>
        releases().open(server, objects),
      );
    },
    close: async () => {
      await helm?.close();
      await Promise.all(servers.splice(0).map((server) => server.close()));
    },
  };
}

function isRelease({ type }: Subject): boolean {
  if (type === releaseType || type === manifestType) return type === releaseType;
  throw failure('unknown-type', `The Kubernetes driver has no type "${type}".`);
}

function byType(manifests: Required<Session>, openReleases: () => Required<Session>): Session {
  let releases: Required<Session> | undefined;
  const of = (subject: Subject): Required<Session> =>
    isRelease(subject) ? (releases ??= openReleases()) : manifests;
  return {
    upgrade: (subject, stored) => of(subject).upgrade(subject, stored),
    read: (subject, prior) => of(subject).read(subject, prior),
    lookUp: (subject, inputs) => of(subject).lookUp(subject, inputs),
    import: (subject, id) => of(subject).import(subject, id),
    adopt: (subject, ...rest) => of(subject).adopt(subject, ...rest),
    plan: (subject, request) => of(subject).plan(subject, request),
    apply: (subject, request, context) => of(subject).apply(subject, request, context),
    awaitReady: (subject, ...rest) => of(subject).awaitReady(subject, ...rest),
  };
}
