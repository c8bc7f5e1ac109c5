import { failure, type Diagnostic } from '../../../model/diagnostic.js';
import { sha256 } from '../../../model/digest.js';
import type { Session } from '../../../model/driver.js';
import { isKnown } from '../../../model/secret.js';
import type { ApiServer } from '../connection/api-server.js';
import type { Cluster } from './cluster.js';
import { deleteObject } from './deletion.js';
import { DryRuns } from './dry-runs.js';
import { knownManifest, targetOf } from './inputs.js';
import type { LiveObjects } from './live-objects.js';
import { definitionKind, groupKindOf, kindDefinedBy } from './object-name.js';
import { planCreation } from './plan-create.js';
import { planUpdate } from './plan-update.js';
import { awaitReady } from './readiness.js';
import { adoptObject, importObject, lookUpObject, readObject } from './reading.js';
import { defaultManager, isPreexisting, schemaVersion } from './record.js';
import { Step } from './step.js';
import { writeObject } from './writing.js';

/** The `kubernetes_manifest` resources of one cluster. */
export function openManifests(
  server: ApiServer,
  objects: LiveObjects,
  owner: string,
): Required<Session> {
  const ownManager = `${defaultManager}-${sha256(owner).slice(0, 12)}`;
  const cluster: Cluster = { server, objects, ownManager, redefinedKinds: new Set() };
  const dryRuns = new DryRuns(cluster);

  return {
    upgrade: async (_subject, stored) => {
      if (stored.schemaVersion <= schemaVersion) return stored;
      throw failure('newer-state', 'A newer topoplan recorded this object.', {
        hint: 'Upgrade topoplan.',
      });
    },
    read: (subject, prior) => readObject(objects, subject, prior),
    lookUp: (_subject, inputs) => lookUpObject(objects, inputs),
    import: (_subject, id) => importObject(objects, id),
    adopt: (_subject, inputs) => adoptObject(objects, inputs),

    plan: async (subject, request) => {
      const planned = request.prior
        ? await planUpdate(dryRuns, subject, request.prior, request)
        : { object: await planCreation(cluster, dryRuns, subject, request), replacePaths: [] };
      const manifest = request.inputs['manifest'] ?? null;
      if (groupKindOf(manifest) === definitionKind && !isKnown(planned.object.value)) {
        cluster.redefinedKinds.add(kindDefinedBy(manifest));
      }
      return planned;
    },

    apply: async (_subject, { prior, planned }, context) => {
      const name = targetOf((planned?.object ?? prior)?.inputs ?? {});
      const step = new Step(cluster, name, prior, context);
      const warnings: Diagnostic[] = [];
      dryRuns.forget(name);
      const errors = await step.run(async () => {
        if (planned) return writeObject(step, prior, planned, warnings);
        if (prior && !isPreexisting(prior)) await deleteObject(step, prior);
        step.object = null;
      });
      return { object: step.object, diagnostics: [...warnings, ...errors] };
    },

    awaitReady: async (_subject, { inputs }, timeout, context) => {
      await awaitReady(server, knownManifest(inputs), 'default', timeout, context);
    },
  };
}
