import type { Child, Driver, Session } from '../../../model/driver.js';
import { brokenPromises, compareText } from '../../../model/equality.js';
import { manifestType, releaseType } from '../../../model/kubernetes.js';
import { valueAt } from '../../../model/path.js';
import { isKnown } from '../../../model/secret.js';
import { Secret, type Value, type ValueMap } from '../../../model/value.js';
import type { ApiServer } from '../connection/api-server.js';
import { mapAt, textAt } from '../objects/fields.js';
import type { LiveObjects } from '../objects/live-objects.js';
import { Charts } from './charts.js';
import { Helm } from './helm.js';
import { releaseNameOf } from './inputs.js';
import type { ReleaseOptions } from './options.js';
import { previewRelease } from './plan.js';
import { openSession } from './session.js';
import { validateRelease } from './validation.js';

export type { ReleaseOptions };

/** The part of the Kubernetes driver that makes `helm_release`. */
export interface Releases extends Required<
  Pick<Driver, 'validate' | 'preview' | 'brokenPromises' | 'children' | 'close'>
> {
  /** As `Naming.claim`, within one cluster. */
  claim(type: string, inputs: ValueMap): string | undefined;
  open(server: ApiServer, objects: LiveObjects): Required<Session>;
}

/** Where the keys are secret too, each object goes by its kind and a number. */
function childrenOf(objects: Value): Map<string, Child> {
  const children = new Map<string, Child>();
  const counts = new Map<string, number>();
  for (const key of Object.keys(mapAt(objects)).toSorted(compareText)) {
    const manifest = valueAt(objects, [key]) ?? null;
    const kind = textAt(manifest, 'kind') ?? '';
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const part = objects instanceof Secret ? `${kind}/*#${counts.get(kind)}` : key;
    children.set(part, { type: manifestType, value: { manifest } });
  }
  return children;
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
    children: (_, value) => childrenOf(valueAt(value, ['objects']) ?? null),
    claim: (_, inputs) => {
      if (!isKnown([inputs['name'] ?? null, inputs['namespace'] ?? null])) return undefined;
      const { namespace, name } = releaseNameOf(inputs);
      return JSON.stringify([releaseType, namespace, name]);
    },
    open: (server, objects) => openSession({ server, objects, helm, charts }),
    close: () => helm.close(),
  };
}
