import type { ValueMap } from '../../../model/value.js';
import type { LiveObjects } from '../objects/live-objects.js';
import { findName } from '../objects/object-name.js';
import { byKey, type ChartObject } from './documents.js';
import { objectsOf, type Revision } from './storage.js';

/** An object that belongs to a release, and so is neither a hook nor a definition. */
export interface Member extends ChartObject {
  readonly key: string;
  readonly live: ValueMap | null;
}

export function readMembers(
  objects: LiveObjects,
  revision: Revision,
  namespace: string,
  isFresh = false,
): Promise<Member[]> {
  return Promise.all(
    [...byKey(membersOf(revision), namespace)].map(async ([key, object]) => {
      const name = findName(object.manifest, namespace);
      return { ...object, key, live: name ? await objects.named(name, isFresh) : null };
    }),
  );
}

export function membersOf({ record }: Revision): ChartObject[] {
  return objectsOf(record).filter(({ role }) => role === 'member');
}

/** Says that helm has been at a revision's objects, so that no earlier answer is given for them. */
export function forgetMembers(
  objects: LiveObjects,
  revision: Revision | undefined,
  namespace: string,
): void {
  for (const { manifest } of revision ? membersOf(revision) : []) {
    const name = findName(manifest, namespace);
    if (name) objects.forget(name);
  }
}
