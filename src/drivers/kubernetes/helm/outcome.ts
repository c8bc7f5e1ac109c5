import { warning, type Diagnostic } from '../../../model/diagnostic.js';
import type { ResourceObject } from '../../../model/driver.js';
import { brokenPromises, sameValue } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import { conceal, holdsSecret, withoutUnknowns } from '../../../model/secret.js';
import { isMap, mapOf, Secret, type ValueMap } from '../../../model/value.js';
import { mapAt, plainAt } from '../objects/fields.js';
import { concealSecretData } from '../objects/secret-data.js';
import { concealUnlike } from './derivation.js';
import { byKey, willRun } from './documents.js';
import { viewOf } from './drift.js';
import { isOn } from './flags.js';
import { flagsOf, releaseNameOf } from './inputs.js';
import type { Member } from './members.js';
import { contentOf, readMemo, writeMemo } from './memo.js';
import { objectsOf, type Revision } from './storage.js';

interface Outcome {
  readonly revision: Revision;
  readonly members: readonly Member[];
  readonly operation: 'install' | 'upgrade';
  readonly isDone: boolean;
}

/** The planned object with the hooks that really ran, and a note of what is now installed. */
export function recordOf(
  planned: ResourceObject,
  { revision, members, operation, isDone }: Outcome,
): ResourceObject {
  const keyed = byKey(objectsOf(revision.record), releaseNameOf(planned.inputs).namespace);
  const runsHooks = !isOn(flagsOf(planned.inputs), 'no-hooks');
  const hooks = [...keyed].filter(([, it]) => runsHooks && willRun(it, operation));
  const promised = valueAt(planned.value, ['objects']) ?? null;
  const hasSecrets = holdsSecret(valueAt(planned.value, ['values']) ?? null);
  const guarded = (key: string, manifest: ValueMap): ValueMap =>
    concealSecretData(hasSecrets ? concealUnlike(manifest, valueAt(promised, [key])) : manifest);
  const unwatched = mapOf([
    ...readMemo(planned.memo).unwatched.flatMap((key) => {
      const carried = withoutUnknowns(valueAt(planned.value, ['objects', key]) ?? null);
      return carried === null ? [] : [[key, carried] as const];
    }),
    ...hooks.map(([key, { manifest }]) => [key, guarded(key, manifest)] as const),
  ]);
  const views = members.flatMap(({ key, manifest, live }) => {
    const view = live && viewOf(live, manifest);
    return view && !sameValue(view, manifest) ? [[key, view] as const] : [];
  });
  const [chart, values] = [plainAt(planned.value, 'chart'), plainAt(planned.value, 'values')];
  const installed = { content: contentOf(revision), chart, values, views: mapOf(views) };
  const memo = {
    installed: isDone ? installed : null,
    derived: null,
    unwatched: Object.keys(unwatched),
    isSettled: false,
  };
  const objects =
    promised instanceof Secret
      ? conceal({ ...mapAt(promised), ...unwatched })
      : { ...(isMap(promised) && promised), ...unwatched };
  return { ...planned, value: { ...planned.value, objects }, memo: writeMemo(memo) };
}

/** Helm renders once more as it installs, and by then the chart's own definitions exist. */
export function surprises(planned: ResourceObject, made: ResourceObject): Diagnostic[] {
  const [promised, actual] = [plainAt(planned.value, 'objects'), plainAt(made.value, 'objects')];
  if (Object.keys(mapAt(promised)).some((key) => key.includes('*'))) return [];
  const keys = new Set(brokenPromises(promised, actual).map(([key]) => key));
  if (keys.size === 0) return [];
  const areSecret = valueAt(made.value, ['objects']) instanceof Secret;
  const names = areSecret ? 'some objects' : [...keys].join(', ');
  const message = `Helm installed other than the plan showed for ${names}.`;
  return [warning('rendered-differently', message)];
}
