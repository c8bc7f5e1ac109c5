import { compareText, sameValue } from '../../../model/equality.js';
import { manifestType } from '../../../model/kubernetes.js';
import { valueAt } from '../../../model/path.js';
import type { Change, ChildChange } from '../../../model/plan.js';
import { concealAt, isKnown, reveal } from '../../../model/secret.js';
import { Secret, type ValueMap } from '../../../model/value.js';
import { mapAt, textAt } from '../objects/fields.js';

/** The changes of a release's objects. */
export function childrenOfRelease({ address, action, prior, planned }: Change): ChildChange[] {
  const before = prior && objectsIn(prior.value);
  const after = planned && objectsIn(planned.value);
  // Objects that cannot be listed yet have not therefore been removed.
  if (planned && after?.size === 0 && !isKnown(planned.value) && action === 'update') return [];

  const parts = [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])];
  return parts.toSorted(compareText).map((part): ChildChange => {
    const [was = null, is = null] = [before?.get(part), after?.get(part)];
    const child = { ...address, type: manifestType, part };
    if (!was || !is)
      return { address: child, action: is ? 'create' : 'delete', before: was, after: is };
    const isSame = isKnown(is) && sameValue(was, is);
    return {
      address: child,
      action: action === 'replace' ? action : isSame ? 'no-op' : 'update',
      before: concealAt(was, reveal(is).paths),
      after: is,
    };
  });
}

/** By address part. Where the keys are secret too, each object goes by its kind and a number. */
function objectsIn(release: ValueMap): Map<string, ValueMap> {
  const objects = valueAt(release, ['objects']) ?? null;
  const found = new Map<string, ValueMap>();
  const counts = new Map<string, number>();
  for (const key of Object.keys(mapAt(objects)).toSorted(compareText)) {
    const manifest = valueAt(objects, [key]) ?? null;
    const kind = textAt(manifest, 'kind') ?? '';
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    found.set(objects instanceof Secret ? `${kind}/*#${counts.get(kind)}` : key, { manifest });
  }
  return found;
}
