import type { Driver, Session } from '../../../model/driver.js';
import { brokenPromises } from '../../../model/equality.js';
import { releaseType } from '../../../model/kubernetes.js';
import { isKnown } from '../../../model/secret.js';
import type { ValueMap } from '../../../model/value.js';
import type { ApiServer } from '../connection/api-server.js';
import type { LiveObjects } from '../objects/live-objects.js';
import { Charts } from './charts.js';
import { childrenOfRelease } from './children.js';
import { Helm } from './helm.js';
import { releaseNameOf } from './inputs.js';
import type { ReleaseOptions } from './options.js';
import { previewRelease } from './plan.js';
import { openSession } from './session.js';
import { validateRelease } from './validation.js';

/** The part of the Kubernetes driver that makes `helm_release`. */
export interface Releases extends Required<
  Pick<Driver, 'validate' | 'preview' | 'brokenPromises' | 'children' | 'close'>
> {
  /** As `Naming.claim`, within one cluster. */
  claim(type: string, inputs: ValueMap): string | undefined;
  open(server: ApiServer, objects: LiveObjects): Required<Session>;
}

export function createReleases(options: ReleaseOptions): Releases {
  const helm = new Helm(options);
  const charts = new Charts(helm, options);
  return {
    validate: async (subject, inputs) => validateRelease(subject, inputs),
    preview: (_, inputs) => previewRelease(inputs),
    brokenPromises: (_, promised, planned) => {
      const unobserved = { status: null, live: null };
      return brokenPromises({ ...promised, ...unobserved }, { ...planned, ...unobserved });
    },
    children: childrenOfRelease,
    claim: (_, inputs) => {
      if (!isKnown([inputs['name'] ?? null, inputs['namespace'] ?? null])) return undefined;
      const { namespace, name } = releaseNameOf(inputs);
      return JSON.stringify([releaseType, namespace, name]);
    },
    open: (server, objects) => openSession({ server, objects, helm, charts }),
    close: () => helm.close(),
  };
}
