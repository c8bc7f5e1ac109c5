import { secretSignature, specialKey, unknownSentinel } from '../../formats/property-values.js';
import { reveal } from '../../model/secret.js';
import {
  ExactNumber,
  isList,
  mapMembers,
  meaningOf,
  member,
  Secret,
  someChild,
  Unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import type { Struct, StructValue } from '../../plugin/struct.js';

const signatures = {
  asset: 'c44067f5952c0a294b673a41bacd8c17',
  archive: '0def7320c3a5731c473e5ecbe6d01bc7',
  resource: '5cf8f73096256a8f31e491e813e4eb8e',
} as const;

/** A policy that reads one of these is stopped, and the pack reports that it could not run. */
export const sentinels = {
  string: unknownSentinel,
  bool: '1c4a061d-8072-4f0a-a4cb-0ff528b18fe7',
  number: '3eeb2bf0-c639-47a8-9e75-3b44932eb421',
  list: '6a19a0b0-7e62-4c92-b797-7f8e31da9cc2',
  map: 'dd056dcd-154b-4c76-9bd3-c8f88648b5ff',
} as const;

export function markSecret(value: StructValue): Struct {
  return { [specialKey]: secretSignature, value };
}

/** A value as it travels to a pack, with its keys as they are. */
export function wireValue(value: Value): StructValue {
  const meaning = meaningOf(value);
  if (meaning === null || typeof meaning !== 'object') return meaning;
  if (meaning instanceof ExactNumber) return Number(meaning.text);
  if (meaning instanceof Unknown) return sentinels[meaning.outline ?? 'string'];
  if (meaning instanceof Secret) return markSecret(wireValue(reveal(meaning).value));
  if (isList(meaning)) return meaning.map(wireValue);
  return Object.hasOwn(meaning, specialKey) ? wireSpecial(meaning) : wireMap(meaning);
}

export function wireMap(map: ValueMap): Struct {
  return mapMembers(map, wireValue);
}

/** A pack fails on every special value but a secret, and an asset or archive that has content. */
function wireSpecial(map: ValueMap): StructValue {
  const firstOf = (...keys: string[]) => keys.map((key) => member(map, key)).find(Boolean);
  switch (member(map, specialKey)) {
    case signatures.asset:
    case signatures.archive:
      return firstOf('path', 'text', 'uri', 'assets') ? wireMap(map) : sentinels.map;
    case signatures.resource:
      return wireValue(firstOf('id', 'urn') ?? sentinels.string);
    default:
      return sentinels.string;
  }
}

export function holdsUnknown(value: Value): boolean {
  return Object.values(sentinels).some((text) => text === value) || someChild(value, holdsUnknown);
}
