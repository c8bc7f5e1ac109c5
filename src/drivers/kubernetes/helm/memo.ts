import { sha256 } from '../../../model/digest.js';
import { canonicalText } from '../../../model/equality.js';
import type { Path } from '../../../model/path.js';
import { conceal } from '../../../model/secret.js';
import { mapMembers, type Value, type ValueMap } from '../../../model/value.js';
import { listAt, mapAt, plainAt, textAt } from '../objects/fields.js';
import type { Revision } from './storage.js';

export const schemaVersion = 0;

/** What topoplan itself last installed. */
export type Installed = {
  /** What `contentOf` gave for that revision. */
  readonly content: string;
  readonly chart: Value;
  readonly values: Value;
  /** How each member looked at once, by its key, where that was not as in its manifest. */
  readonly views: ValueMap;
};

/** What a chart may have made of secret values, in one revision. */
export type Derived = {
  /** What `contentOf` gave for that revision. */
  readonly content: string;
  /** The paths into each member, by its key. */
  readonly paths: { readonly [key: string]: readonly Path[] };
};

export interface Memo {
  /** Null before the first reading, and for a release without secret values. */
  readonly derived: Derived | null;
  /** Null before the first success, and after a failure. */
  readonly installed: Installed | null;
  /** The keys of the hooks and definitions among the objects, which are not watched for drift. */
  readonly unwatched: readonly string[];
  /** Whether the release was last seen deployed as `installed`, with no drift. */
  readonly isSettled: boolean;
}

export function readMemo(memo: ValueMap): Memo {
  const installed = mapAt(memo, 'installed');
  const content = textAt(installed, 'content');
  const [chart, values] = [plainAt(installed, 'chart'), plainAt(installed, 'values')];
  return {
    derived: readDerived(mapAt(memo, 'derived')),
    installed: content ? { content, chart, values, views: mapAt(installed, 'views') } : null,
    unwatched: listAt(memo, 'unwatched').flatMap((key) => textAt(key) ?? []),
    isSettled: plainAt(memo, 'settled') === true,
  };
}

function readDerived(derived: ValueMap): Derived | null {
  const content = textAt(derived, 'content');
  const isStep = (step: Value) => typeof step === 'string' || typeof step === 'number';
  const paths = mapMembers(mapAt(derived, 'paths'), (list) =>
    listAt(list).map((path) => listAt(path).filter(isStep)),
  );
  return content ? { content, paths } : null;
}

/** What is installed holds values and manifests in the clear, so it is as sensitive as they are. */
export function writeMemo(memo: Memo, isSensitive = true): ValueMap {
  const { installed, derived, unwatched, isSettled } = memo;
  const guard = (note: Value): Value => (note && isSensitive ? conceal(note) : note);
  return {
    installed: guard(installed),
    derived: guard(derived),
    unwatched: unwatched.length > 0 ? guard(unwatched) : [],
    settled: isSettled,
  };
}

/** The same for two revisions that install the same, such as one and a rollback to it. */
export function contentOf({ record }: Revision): string {
  const chart = ['name', 'version'].map((key) => plainAt(record, 'chart', 'metadata', key));
  return sha256(canonicalText([chart, mapAt(record, 'config'), plainAt(record, 'manifest')]));
}
