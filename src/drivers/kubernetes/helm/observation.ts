import type { ResourceObject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import { secretTexts } from '../../../model/redaction.js';
import { conceal, concealAt, holdsSecret, reveal } from '../../../model/secret.js';
import { mapOf, member, Secret, type Value } from '../../../model/value.js';
import { mapAt, plainAt } from '../objects/fields.js';
import { groupKindOf } from '../objects/object-name.js';
import { isPreexisting, withoutManagers } from '../objects/record.js';
import { concealLike, decodedTexts } from '../objects/secret-data.js';
import { concealUnlike } from './derivation.js';
import { viewOf, withDrift } from './drift.js';
import { concealHeld, tellingTest } from './held-values.js';
import { releaseNameOf } from './inputs.js';
import type { Member } from './members.js';
import { contentOf, readMemo, writeMemo, type Derived } from './memo.js';
import { hiderOf, statusOf } from './status.js';
import { objectsOf, type Revision } from './storage.js';
import { isSupplanted } from './succession.js';

/** What has become of `last`, given Helm's last revision and its members. */
export function observe(
  last: ResourceObject,
  revision: Revision,
  members: readonly Member[],
): ResourceObject {
  const memo = readMemo(last.memo);
  const own = memo.installed?.content === contentOf(revision) ? memo.installed : null;
  let isSettled = own !== null && revision.status === 'deployed';
  const lastValues = valueAt(last.value, ['values']) ?? null;
  const derived = holdsSecret(lastValues) ? derivedIn(revision, members, last) : null;
  const objects = new Map<string, Value>();
  const live = new Map<string, Value>();
  for (const key of memo.unwatched) {
    const kept = valueAt(last.value, ['objects', key]);
    if (kept !== undefined) objects.set(key, kept);
  }
  for (const { key, manifest, live: found } of members) {
    if (!found) {
      isSettled = false;
      continue;
    }
    const now = viewOf(found, manifest);
    const before = own ? mapAt(member(own.views, key) ?? manifest) : now;
    if (!sameValue(before, now)) isSettled = false;
    const model = concealAt(manifest, member(derived?.paths ?? {}, key) ?? []);
    objects.set(key, concealLike(withDrift(manifest, before, now), model));
    // The server copies some fields into others, as a port into `targetPort`.
    live.set(key, hiderOf(secretTexts(model))(concealLike(withoutManagers(found), model)));
  }

  const release = releaseNameOf(last.inputs);
  const manifests = objectsOf(revision.record).map(({ manifest }) => manifest);
  const liveTexts = members.flatMap(({ live: found }) => decodedTexts(found));
  const hide = hiderOf(liveTexts.filter(tellingTest(manifests, release)));
  const given =
    own?.values ?? hide(concealHeld(mapAt(revision.record, 'config'), manifests, release));
  const values = concealAt(given, reveal(lastValues).paths);
  const hideValues = hiderOf(own ? [] : secretTexts(values));
  const hasSecretKeys = valueAt(last.value, ['objects']) instanceof Secret;
  const guard = (named: Value): Value => (hasSecretKeys ? conceal(named) : hideValues(named));
  const status = statusOf(revision, hide, holdsSecret(values));
  const [name, version] = ['name', 'version'].map((key) =>
    plainAt(revision.record, 'chart', 'metadata', key),
  );
  const isSensitive =
    holdsSecret(values) || members.some(({ manifest }) => groupKindOf(manifest) === 'Secret');
  const value = {
    ...release,
    chart: own?.chart ?? { name: name ?? null, version: version ?? null, digest: null },
    values,
    objects: guard(mapOf(objects)),
    preexisting: isPreexisting(last) || isSupplanted(last, revision),
    status: { ...status, hooks: guard(status['hooks'] ?? []), config: values },
    live: guard(mapOf(live)),
  };
  return { ...last, value, memo: writeMemo({ ...memo, derived, isSettled }, isSensitive) };
}

/** Of a revision that is new to it, only what the plan or the last reading showed openly is open. */
function derivedIn(revision: Revision, members: readonly Member[], last: ResourceObject): Derived {
  const [noted, content] = [readMemo(last.memo).derived, contentOf(revision)];
  if (noted?.content === content) return noted;
  const paths = members.map(({ key, manifest }) => {
    const concealed = concealUnlike(manifest, valueAt(last.value, ['objects', key]));
    return [key, reveal(concealed).paths] as const;
  });
  return { content, paths: mapOf(paths) };
}
