import { sameValue } from '../../../model/equality.js';
import {
  childrenOf,
  isList,
  isMap,
  mapMembers,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { mapAt, textAt } from '../objects/fields.js';
import { groupKindOf } from '../objects/object-name.js';
import { project } from '../objects/projection.js';

/** The live fields that a rendered manifest gives a value, in the server's spelling. */
export function viewOf(live: ValueMap, manifest: ValueMap): ValueMap {
  const { status: _, stringData: __, ...others } = manifest;
  const set = mapMembers(others, (value, key) => (key === 'data' ? value : withoutBlanks(value)));
  if (groupKindOf(manifest) !== 'Secret') return project(live, set);
  const encoded = mapMembers(mapAt(manifest, 'stringData'), (text) =>
    Buffer.from(textAt(text) ?? '').toString('base64'),
  );
  return project(live, { ...set, data: { ...mapAt(manifest, 'data'), ...encoded } });
}

/** Charts leave blanks, such as `caBundle: ""`, for the server or a controller to fill. */
function withoutBlanks(value: Value): Value {
  if (isList(value)) return value.map(withoutBlanks);
  if (!isMap(value)) return value;
  const isBlank = (it: Value): boolean =>
    it === null || it === '' || ((isList(it) || isMap(it)) && childrenOf(it).length === 0);
  const members = Object.entries(mapMembers(value, withoutBlanks));
  return mapOf(members.filter(([, it]) => !isBlank(it)));
}

/** The manifest as the chart spells it, but for the fields whose view has changed since `before`. */
export function withDrift(manifest: ValueMap, before: ValueMap, now: ValueMap): ValueMap {
  const keys = new Set([manifest, before, now].flatMap((map) => Object.keys(map)));
  return mapOf(
    [...keys].flatMap((key) => {
      const value = drifted(member(manifest, key), member(before, key), member(now, key));
      return value === undefined ? [] : [[key, value] as const];
    }),
  );
}

function drifted(written?: Value, before?: Value, now?: Value): Value | undefined {
  if (sameValue(before ?? null, now ?? null)) return written;
  if (isMap(written) && isMap(before) && isMap(now)) return withDrift(written, before, now);
  const areLists = isList(written) && isList(before) && isList(now);
  if (!areLists || written.length !== now.length || before.length !== now.length) return now;
  return now.map((item, index) => drifted(written[index], before[index], item) ?? null);
}
