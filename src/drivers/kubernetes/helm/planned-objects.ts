import { warning } from '../../../model/diagnostic.js';
import type { ResourceObject, Subject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import { conceal } from '../../../model/secret.js';
import { mapOf, type Value, type ValueMap } from '../../../model/value.js';
import { concealSecretData } from '../objects/secret-data.js';
import { hasSecretName } from './derivation.js';
import { byKey, willRun, type ChartObject } from './documents.js';
import { isOn } from './flags.js';
import { flagsOf, releaseNameOf } from './inputs.js';
import { readMemo } from './memo.js';
import type { Rendering } from './render.js';

/**
 * An upgrade touches neither definitions nor the hooks of an install, so those are `carried` over
 * as they were. So are an install's definitions, of which Helm keeps no record.
 */
export function objectsAfter(
  subject: Subject,
  inputs: ValueMap,
  prior: ResourceObject | null,
  rendered: readonly ChartObject[],
  { operation }: Rendering,
): { objects: Value; carried: string[] } {
  const runsHooks = !isOn(flagsOf(inputs), 'no-hooks');
  const keyed = byKey(rendered, releaseNameOf(inputs).namespace);
  const objects = new Map<string, Value>();
  const carried: string[] = [];
  for (const [key, object] of keyed) {
    const isDefinition = object.role === 'definition';
    const isApplied = isDefinition
      ? operation === 'install'
      : object.role === 'member' || (runsHooks && willRun(object, operation));
    if (isApplied) objects.set(key, concealSecretData(object.manifest));
    if (isApplied && isDefinition) carried.push(key);
    const before = prior && valueAt(prior.value, ['objects', key]);
    if (isDefinition && !isApplied && prior && !sameValue(before ?? null, object.manifest)) {
      const message = `Helm creates ${key} only at an install, so this upgrade leaves it as it is.`;
      subject.warn(warning('definition-not-upgraded', message));
    }
  }
  for (const key of prior && operation === 'upgrade' ? readMemo(prior.memo).unwatched : []) {
    const before = prior && valueAt(prior.value, ['objects', key]);
    const stays = keyed.has(key) || key.startsWith('CustomResourceDefinition/');
    if (!before || !stays || objects.has(key)) continue;
    objects.set(key, before);
    carried.push(key);
  }
  const shown = mapOf(objects);
  return { objects: rendered.some(hasSecretName) ? conceal(shown) : shown, carried };
}
