import type { Path } from '../../model/path.js';
import { reveal } from '../../model/secret.js';
import type { Written } from '../../model/survey.js';
import {
  childrenOf,
  isList,
  isMap,
  mapMembers,
  mapOf,
  Secret,
  Unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import type { Struct, StructValue } from '../../plugin/struct.js';
import { camelCase, type Field, type Layout } from './layout.js';
import { markSecret, sentinels, wireValue } from './wire-value.js';

export interface Properties {
  /** What a Pulumi program would have passed. */
  readonly inputs: Struct;
  /** With what the provider computes. */
  readonly outputs: Struct;
}

/** Undefined when the value does not fit the layout, so that it could only be shown wrongly. */
export function bridgedProperties(
  after: ValueMap,
  layout: Layout,
  written: Written,
): Properties | undefined {
  const withoutId = mapOf(Object.entries(after).filter(([key]) => key !== 'id'));
  const inputs = translate(withoutId, layout, written);
  const outputs = translate(after, layout);
  return inputs && outputs && { inputs, outputs };
}

export function nameOf(key: string, layout: Layout): string {
  return layout.get(key)?.name ?? camelCase(key);
}

const unknownOf: Readonly<Record<Field['kind'], string>> = {
  ...sentinels,
  dynamic: sentinels.string,
  single: sentinels.map,
  object: sentinels.map,
};

/** Gives inputs when told what was `written`, and outputs otherwise. */
function translate(top: ValueMap, topLayout: Layout, written?: Written): Struct | undefined {
  let fits = true;

  const object = (map: ValueMap, layout: Layout, path: Path): Struct => {
    const entries = Object.entries(map).flatMap(([key, value]) => {
      const shown = property(value, layout.get(key), [...path, key]);
      return shown === undefined ? [] : [[nameOf(key, layout), shown] as const];
    });
    return mapOf(entries);
  };

  /** Undefined leaves the property out. */
  const property = (value: Value, field: Field | undefined, at: Path): StructValue | undefined => {
    if (value instanceof Secret) {
      const shown = property(reveal(value).value, field, at);
      return shown === undefined ? undefined : markSecret(shown);
    }
    if (value === null || (written && field && isUnset(value, field, written, at)))
      return undefined;
    if (value instanceof Unknown) return field ? unknownOf[field.kind] : wireValue(value);
    if (field?.kind === 'dynamic' || !(isList(value) || isMap(value))) return wireValue(value);
    if (!field && childrenOf(value).length === 0) return undefined;
    return collection(value, field, at);
  };

  const collection = (
    value: Value,
    field: Field | undefined,
    at: Path,
  ): StructValue | undefined => {
    const child = (inner: Value, step: Path[number]) => item(inner, field?.fields, [...at, step]);
    if (isList(value) && field?.kind === 'list') return value.map(child);
    if (isList(value) && field?.kind === 'single' && value.length <= 1) {
      return value.map(child)[0] ?? undefined;
    }
    if (isMap(value) && field?.kind === 'map') return mapMembers(value, child);
    if (isMap(value) && field?.kind === 'object') return item(value, field.fields, at);
    fits = false;
    return undefined;
  };

  const item = (value: Value, layout: Layout | undefined, at: Path): StructValue => {
    if (!layout) return wireValue(value);
    if (value instanceof Secret) return markSecret(item(reveal(value).value, layout, at));
    if (value instanceof Unknown) return sentinels.map;
    if (isList(value)) return value.map((inner, index) => item(inner, layout, [...at, index]));
    return isMap(value) ? object(value, layout, at) : wireValue(value);
  };

  const shown = object(top, topLayout, []);
  return fits ? shown : undefined;
}

/** Terraform shows a block that nobody wrote as an empty list, and a computed default as unknown. */
function isUnset(value: Value, field: Field, written: Written, path: Path): boolean {
  if (field.setter === 'provider') return true;
  if (isList(value)) return value.length === 0 && field.fields !== undefined;
  const mayBeComputed = value instanceof Unknown && field.setter === 'either';
  return mayBeComputed && written.sourcesOf(path).length === 0;
}
