import type { ResourceObject, Subject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import { isKnown } from '../../../model/secret.js';
import { member, type ValueMap } from '../../../model/value.js';
import { mapAt, plainAt, textAt } from '../objects/fields.js';
import type { Cluster } from './cluster.js';
import { releaseNameOf } from './inputs.js';
import { contentOf, readMemo, writeMemo } from './memo.js';
import { planRelease } from './plan.js';
import { readRevision } from './storage.js';

/**
 * An imported release as if topoplan had installed it, or undefined unless the inputs render to
 * what it has. It is still to be read.
 */
export async function asInstalled(
  cluster: Cluster,
  subject: Subject,
  imported: ResourceObject,
  inputs: ValueMap,
): Promise<ResourceObject | undefined> {
  const { object } = await planRelease(cluster, subject, {
    prior: imported,
    inputs,
    ignoreChanges: [],
  });
  const [now, wanted] = [imported.value, object.value];
  const memo = readMemo(object.memo);
  const members = Object.entries(mapAt(wanted, 'objects')).filter(
    ([key]) => !memo.unwatched.includes(key),
  );
  const isSame =
    isKnown(plainAt(wanted, 'objects')) &&
    sameValue(Object.fromEntries(members), plainAt(now, 'objects')) &&
    sameValue(plainAt(wanted, 'values'), plainAt(now, 'values')) &&
    ['name', 'version'].every((key) => textAt(wanted, 'chart', key) === textAt(now, 'chart', key));
  const revision = isSame ? await readRevision(cluster.server, releaseNameOf(inputs)) : undefined;
  if (!revision) return undefined;
  const [chart, values] = [member(wanted, 'chart') ?? null, member(wanted, 'values') ?? null];
  const installed = { content: contentOf(revision), chart, values, views: {} };
  return { ...object, memo: writeMemo({ ...memo, installed }) };
}
