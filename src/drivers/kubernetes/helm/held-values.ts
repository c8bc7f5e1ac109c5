import { plainTexts, shortestSecret, spellingsOf } from '../../../model/redaction.js';
import { conceal, reveal } from '../../../model/secret.js';
import { isList, isMap, mapChildren, mapMembers } from '../../../model/value.js';
import type { Value, ValueMap } from '../../../model/value.js';
import { mapAt, textAt } from '../objects/fields.js';
import { groupKindOf } from '../objects/object-name.js';
import { decodedTexts } from '../objects/secret-data.js';
import type { ReleaseName } from './inputs.js';

/** A shorter number within a text is more likely a port than a password. */
const shortestNumber = 6;

/** Conceals each of a release's values that one of its Secrets holds. */
export function concealHeld(
  values: ValueMap,
  manifests: readonly Value[],
  release: ReleaseName,
): ValueMap {
  const entries = new Set(manifests.flatMap(entriesOf));
  if (entries.size === 0) return values;
  const content = [...entries, ...[...entries].flatMap(decodedParts)].join('\0');
  const isTelling = tellingTest(manifests, release);
  const isHeld = (leaf: Value, text: string): boolean => {
    const isText = typeof leaf === 'string';
    if (entries.has(text)) return isText || text.length >= shortestSecret;
    if (!isText && text.length < shortestNumber) return false;
    return spellingsOf(text).some((spelling) => content.includes(spelling));
  };
  const hide = (value: Value): Value => {
    if (isList(value) || isMap(value)) return mapChildren(value, hide);
    const isSecret = plainTexts(value).some((text) => isTelling(text) && isHeld(value, text));
    return isSecret ? conceal(value) : value;
  };
  return mapMembers(values, hide);
}

/** A switch gives nothing away, and nor does a name or a part of one, which every plan shows. */
export function tellingTest(
  manifests: readonly Value[],
  { name, namespace }: ReleaseName,
): (text: string) => boolean {
  const names = manifests.map((manifest) => textAt(manifest, 'metadata', 'name') ?? '');
  const shown = `-${[name, namespace, ...names].join('-\0-')}-`;
  return (text) => !/^(true|false|yes|no|on|off|null)$/i.test(text) && !shown.includes(`-${text}-`);
}

/** A value may be given in base64 already, so `data` counts in both forms. */
function entriesOf(manifest: Value): string[] {
  if (groupKindOf(manifest) !== 'Secret') return [];
  const written = plainTexts([mapAt(manifest, 'data'), mapAt(manifest, 'stringData')]);
  return [...written, ...decodedTexts(reveal(manifest).value)];
}

/** Registry credentials and basic authentication encode `user:password` once more. */
function decodedParts(text: string): string[] {
  const parts = text.match(/[A-Za-z0-9+/]{8,}/g) ?? [];
  return parts.map((part) => Buffer.from(part, 'base64').toString());
}
