import type { ResourceObject, WaitContext } from '../../../model/driver.js';
import type { ValueMap } from '../../../model/value.js';
import type { ApiServer } from '../connection/api-server.js';
import { mapAt, textAt } from '../objects/fields.js';
import { awaitReady } from '../objects/readiness.js';
import { flagValue, isOn } from './flags.js';
import { flagsOf, timeoutOf } from './inputs.js';
import { membersOf } from './members.js';
import type { Revision } from './storage.js';

/**
 * A helm that waits holds one of the few places for a process, so topoplan does the waiting unless
 * something in helm depends on it: a rollback, a hook that comes after, or its rules for Jobs.
 */
export function mustHelmWait(inputs: ValueMap, planned: ResourceObject): boolean {
  const flags = flagsOf(inputs);
  if (isOn(flags, 'atomic', 'rollback-on-failure')) return true;
  if (!isOn(flags, 'wait')) return false;
  const objects = Object.values(mapAt(planned.value, 'objects'));
  const mayFollow = objects.some((it) =>
    /post-(install|upgrade)/.test(textAt(it, 'metadata', 'annotations', 'helm.sh/hook') ?? ''),
  );
  const hasJobs = objects.some((it) => textAt(it, 'kind') === 'Job');
  return objects.length === 0 || mayFollow || hasJobs || flagValue(flags, 'wait') !== 'true';
}

/** In seconds. The flag is a duration of Go's, such as `1m30s`. */
export function patienceOf(inputs: ValueMap): number {
  const duration = flagValue(flagsOf(inputs), 'timeout');
  const units: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };
  const parts = [...(duration ?? '').matchAll(/([\d.]+)(ms|h|m|s)/g)];
  const seconds = parts.map(([, count, unit = 's']) => Number(count) * (units[unit] ?? 1));
  return seconds.length === 0 ? timeoutOf(inputs) : seconds.reduce((sum, part) => sum + part);
}

/** One at a time, so that a large release asks no more of the server than a small one. */
export async function awaitMembers(
  server: ApiServer,
  revision: Revision,
  namespace: string,
  timeout: number,
  context: WaitContext,
): Promise<void> {
  const deadline = performance.now() + timeout * 1000;
  for (const { manifest } of membersOf(revision)) {
    const left = Math.max(1, Math.ceil((deadline - performance.now()) / 1000));
    await awaitReady(server, manifest, namespace, left, context);
  }
}
