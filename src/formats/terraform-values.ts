import { isKnown, reveal } from '../model/secret.js';
import {
  isList,
  isMap,
  mapChildren,
  mapOf,
  redactedText,
  Secret,
  Unknown,
  type Value,
  type ValueMap,
} from '../model/value.js';

/** How Terraform's JSON spells a value: what is known of it, and masks that mark the rest. */

/** The known part. An unknown member is left out, and an unknown item is null, to hold its place. */
export function knownPart(value: Value, showSensitive: boolean): Value {
  if (value instanceof Secret) {
    const content = reveal(value).value;
    const hidesNothing = content === null || content instanceof Unknown;
    return showSensitive || hidesNothing ? knownPart(content, true) : redactedText;
  }
  if (value instanceof Unknown) return null;
  if (!isMap(value)) return mapChildren(value, (item) => knownPart(item, showSensitive));
  return mapOf(
    Object.entries(value)
      .filter(([, item]) => !isUnknown(item))
      .map(([key, item]) => [key, knownPart(item, showSensitive)]),
  );
}

export function isUnknown(value: Value): boolean {
  return (value instanceof Secret ? reveal(value).value : value) instanceof Unknown;
}

/** The keys inside a secret are part of it, so a hidden secret is marked as a whole. */
export function unknownMask(value: Value, showSensitive: boolean): Value {
  return mask(showSensitive ? reveal(value).value : value, (leaf) =>
    leaf instanceof Secret || leaf instanceof Unknown ? !isKnown(leaf) : undefined,
  );
}

export function sensitiveMask(value: Value): Value {
  return mask(value, (leaf) => {
    if (leaf instanceof Unknown && leaf.outline) return leaf.outline === 'list' ? [] : {};
    return leaf instanceof Secret || undefined;
  });
}

/** A mask drops the false members of a map, and keeps the false items of a list. */
function mask(value: Value, judge: (value: Value) => Value | undefined): Value {
  const verdict = judge(value);
  if (verdict !== undefined) return verdict;
  if (isList(value)) return value.map((item) => mask(item, judge));
  if (!isMap(value)) return false;
  return mapOf(
    Object.entries(value)
      .map(([key, item]) => [key, mask(item, judge)] as const)
      .filter(([, marked]) => marked !== false),
  );
}

/** Leaves out what Terraform leaves out: members that are unset or empty. */
export function present(members: { readonly [key: string]: Value | undefined }): ValueMap {
  return mapOf(
    Object.entries(members).flatMap(([key, value]) => {
      const isEmpty = typeof value === 'object' && value !== null && !Object.keys(value).length;
      return value === undefined || isEmpty ? [] : [[key, value] as const];
    }),
  );
}
