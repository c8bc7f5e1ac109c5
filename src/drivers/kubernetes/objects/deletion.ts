import { failure } from '../../../model/diagnostic.js';
import type { ResourceObject } from '../../../model/driver.js';
import type { ValueMap } from '../../../model/value.js';
import { listAt, numberAt, textAt } from './fields.js';
import { timeoutOf } from './inputs.js';
import { isTerminating } from './live-objects.js';
import { describeName, objectPath } from './object-name.js';
import { attempts } from './polling.js';
import { causeOf } from './refusal.js';
import type { Step } from './step.js';

/** Deletes this very object, and never another of its name. */
export async function deleteObject(step: Step, { inputs, value }: ResourceObject): Promise<void> {
  const { name } = step;
  const { objects } = step.cluster;
  const served = await objects.servedKind(name, true);
  if (!served) return;
  const uid = textAt(value, 'uid');
  if (uid === undefined) {
    throw failure(
      'object-changed',
      `It is not known whether ${describeName(name)} was ever created.`,
      {
        hint: 'Plan again with a refresh.',
      },
    );
  }
  const gracePeriodSeconds = numberAt(inputs, 'grace_period_seconds');
  const response = await step.write({
    method: 'DELETE',
    path: objectPath(served, name),
    body: {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      preconditions: { uid },
      propagationPolicy: textAt(inputs, 'propagation_policy') ?? 'Background',
      ...(gracePeriodSeconds !== undefined && { gracePeriodSeconds }),
    },
  });
  if (response.status >= 300) {
    const live = await objects.named(name, true);
    if (!live || textAt(live, 'metadata', 'uid') !== uid) return;
    if (!isTerminating(live)) {
      const message = `The cluster does not delete ${describeName(name)}: ${causeOf(response)}`;
      throw failure('kubernetes-refused', message);
    }
  }
  // The server answers with a Status, in place of the object, only once that is gone.
  const isGone = response.status === 200 && textAt(response.body, 'kind') === 'Status';
  if (!isGone)
    await awaitGone(step, timeoutOf(inputs), (live) => textAt(live, 'metadata', 'uid') === uid);
}

export async function awaitGone(
  step: Step,
  timeout: number,
  isIt: (live: ValueMap) => boolean,
): Promise<void> {
  const { cluster, name, context } = step;
  let cause: string | undefined;
  for await (const _ of attempts(timeout, context.idle())) {
    const live = await cluster.objects.named(name, true);
    if (!live || !isIt(live)) return cluster.objects.forgetContents(name);
    const finalizers = [
      ...listAt(live, 'metadata', 'finalizers'),
      ...listAt(live, 'spec', 'finalizers'),
    ];
    const names = finalizers.filter((it) => typeof it === 'string').join(', ');
    if (cause === undefined) context.log(`Waiting for ${describeName(name)} to be deleted`);
    cause = names && `, held by the finalizers ${names}`;
  }
  throw failure(
    'not-deleted',
    `${describeName(name)} is still being deleted after ${timeout} s${cause}.`,
    {
      hint: 'A finalizer is removed by the controller that it belongs to. See whether that is running.',
    },
  );
}
