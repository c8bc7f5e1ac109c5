import type { ResourceObject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import { concealAt, holdsSecret, reveal } from '../../../model/secret.js';
import { mapOf, member, type Value } from '../../../model/value.js';
import { mapAt, plainAt } from '../objects/fields.js';
import { groupKindOf } from '../objects/object-name.js';
import { concealSecretData, decodedTexts } from '../objects/secret-data.js';
import { viewOf, withDrift } from './drift.js';
import { releaseNameOf } from './inputs.js';
import type { Member } from './members.js';
import { contentOf, readMemo, writeMemo } from './memo.js';
import { hiderOf, statusOf } from './status.js';
import type { Revision } from './storage.js';

/** What has become of `last`, given Helm's last revision and its members. */
export function observe(
  last: ResourceObject,
  revision: Revision,
  members: readonly Member[],
): ResourceObject {
  const memo = readMemo(last.memo);
  const own = memo.installed?.content === contentOf(revision) ? memo.installed : null;
  let isSettled = own !== null && revision.status === 'deployed';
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
    objects.set(key, concealSecretData(withDrift(manifest, before, now)));
    const { managedFields: _, ...metadata } = mapAt(found, 'metadata');
    live.set(key, concealSecretData({ ...found, metadata }));
  }

  const hide = hiderOf(members.flatMap(({ live: found }) => decodedTexts(found)));
  const secretPaths = reveal(valueAt(last.value, ['values']) ?? null).paths;
  const values = concealAt(own?.values ?? hide(mapAt(revision.record, 'config')), secretPaths);
  const [name, version] = ['name', 'version'].map((key) =>
    plainAt(revision.record, 'chart', 'metadata', key),
  );
  const isSensitive =
    holdsSecret(values) || members.some(({ manifest }) => groupKindOf(manifest) === 'Secret');
  const value = {
    ...releaseNameOf(last.inputs),
    chart: own?.chart ?? { name: name ?? null, version: version ?? null, digest: null },
    values,
    objects: mapOf(objects),
    preexisting: plainAt(last.value, 'preexisting') === true,
    status: { ...statusOf(revision, hide), config: values },
    live: mapOf(live),
  };
  return { ...last, value, memo: writeMemo({ ...memo, isSettled }, isSensitive) };
}
