import type { ValueMap } from '../../../model/value.js';
import type { LiveObjects } from '../objects/live-objects.js';
import { findName } from '../objects/object-name.js';
import { byKey, type ChartObject } from './documents.js';
import { objectsOf, type Revision } from './storage.js';

/** An object that belongs to a release, and so is neither a hook nor a definition. */
export interface Member {
  readonly key: string;
  readonly manifest: ValueMap;
  readonly live: ValueMap | null;
}

export function readMembers(
  objects: LiveObjects,
  revision: Revision,
  namespace: string,
  isFresh = false,
): Promise<Member[]> {
  return Promise.all(
    [...byKey(membersOf(revision), namespace)].map(async ([key, { manifest }]) => {
      const name = findName(manifest, namespace);
      return { key, manifest, live: name ? await objects.named(name, isFresh) : null };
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
