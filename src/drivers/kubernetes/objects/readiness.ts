import { failure, TopoplanError } from '../../../model/diagnostic.js';
import type { WaitContext } from '../../../model/driver.js';
import type { Value, ValueMap } from '../../../model/value.js';
import type { ApiServer } from '../connection/api-server.js';
import { textAt } from './fields.js';
import { LiveObjects } from './live-objects.js';
import { describeName, groupKindOf, nameOf } from './object-name.js';
import { attempts } from './polling.js';
import { statusOf, type Status } from './status.js';

/** Gives the live object once it is ready. Throws `not-ready` if it fails, or the time runs out. */
export async function awaitReady(
  server: ApiServer,
  manifest: Value,
  defaultNamespace: string,
  timeoutSeconds: number,
  context: WaitContext,
): Promise<ValueMap> {
  const objects = new LiveObjects(server);
  const name = nameOf(manifest, defaultNamespace);
  let reason = '';
  for await (const _ of attempts(timeoutSeconds, context.idle())) {
    const live = await objects.named(name, true);
    const status = live && (await readinessOf(objects, live));
    if (live && status?.kind === 'ready') return live;
    const latest = status && status.kind !== 'ready' ? status.reason : 'it does not exist';
    if (status?.kind === 'failed') {
      throw failure('not-ready', `${describeName(name)} has failed: ${latest}`);
    }
    if (latest !== reason) context.log(`Waiting for ${describeName(name)}: ${latest}`);
    reason = latest;
  }
  throw failure(
    'not-ready',
    `${describeName(name)} is not ready after ${timeoutSeconds} s: ${reason}`,
  );
}

export async function readinessOf(objects: LiveObjects, live: ValueMap): Promise<Status> {
  const status = statusOf(live);
  const isPendingClaim =
    groupKindOf(live) === 'PersistentVolumeClaim' && textAt(live, 'status', 'phase') === 'Pending';
  return isPendingClaim && (await mayAwaitConsumer(objects, live)) ? { kind: 'ready' } : status;
}

/** Such a claim is bound only once a pod uses it, and that pod may be waiting for the claim. */
async function mayAwaitConsumer(objects: LiveObjects, claim: ValueMap): Promise<boolean> {
  const name = textAt(claim, 'spec', 'storageClassName');
  if (!name) return false;
  const storageClass = {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    namespace: '',
    name,
  };
  try {
    const live = await objects.named(storageClass, true);
    return textAt(live, 'volumeBindingMode') === 'WaitForFirstConsumer';
  } catch (thrown) {
    // Whoever is confined to a namespace may not read classes.
    if (thrown instanceof TopoplanError && thrown.diagnostics[0]?.code !== 'unreachable')
      return true;
    throw thrown;
  }
}
