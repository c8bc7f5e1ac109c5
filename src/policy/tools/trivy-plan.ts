import { isUnknown, knownPart } from '../../formats/terraform-values.js';
import type { Path } from '../../model/path.js';
import { isKnown, reveal } from '../../model/secret.js';
import type { SurveyedResource } from '../../model/survey.js';
import { isList, isMap, mapOf, type Value, type ValueMap } from '../../model/value.js';
import type { Entry } from './plan.js';

/**
 * trivy turns a plan into HCL and scans that. On the way it gives all instances of a resource one
 * name and drops their references, keeps only the first item of a list such as `ingress`, and
 * writes some values so that it can then parse nothing at all. So it is shown a plan in which each
 * resource has a plain name of its own, and holds only what survives the trip.
 */

const identifier = /^[A-Za-z_][\w-]*$/;

export interface Renamed extends Entry {
  readonly original: SurveyedResource;
}

export function restate(resources: readonly SurveyedResource[]): Renamed[] {
  const renamed = resources
    .filter(({ type }) => identifier.test(type))
    .map((original, index) => {
      const { mode, type } = original;
      const name = `r${index}`;
      const address = `${mode === 'data' ? 'data.' : ''}${type}.${name}`;
      return { address, mode, type, name, original };
    });
  const addresses = new Map(renamed.map(({ original, address }) => [original.address, address]));

  return renamed.map((entry) => {
    const { original } = entry;
    const key = keyIn(original.address);
    const referenceAt = (path: Path): string | undefined => {
      const sources = original.sourcesOf(path).filter((source) => addresses.has(source));
      // A reference such as `[each.key]` leads to every instance, and means the one with this key.
      const source = sources.find((it) => keyIn(it) === key) ?? sources[0];
      return source === undefined ? undefined : `${addresses.get(source)}.id`;
    };
    return { ...entry, ...blockOf(reveal(original.after ?? {}).value, [], referenceAt) };
  });
}

function keyIn(address: string): string | undefined {
  return /\[(\d+|"(?:[^"\\]|\\.)*")\]$/.exec(address)?.[1];
}

/** A list in `expressions` makes trivy write blocks, and a reference stands in for no value. */
function blockOf(
  block: ValueMap,
  path: Path,
  referenceAt: (path: Path) => string | undefined,
): { values: ValueMap; expressions: ValueMap } {
  const values: [string, Value][] = [];
  const expressions: [string, Value][] = [];
  for (const [name, value] of Object.entries(block)) {
    if (!identifier.test(name)) continue;
    if (isList(value) && value.some(isMap)) {
      const blocks = value.flatMap((item, index) =>
        isMap(item) ? [blockOf(item, [...path, name, index], referenceAt)] : [],
      );
      values.push([name, blocks.map((it) => it.values)]);
      expressions.push([name, blocks.map((it) => it.expressions)]);
    } else if (isUnknown(value) || (isList(value) && isAllUnknown(value))) {
      const reference = referenceAt([...path, name]);
      if (reference !== undefined) expressions.push([name, { references: [reference] }]);
    } else {
      values.push([name, writable(knownPart(value, true))]);
    }
  }
  return { values: mapOf(values), expressions: mapOf(expressions) };
}

function isAllUnknown(items: readonly Value[]): boolean {
  return items.length > 0 && !items.some(isKnown);
}

/** In a list trivy can write only plain items on one line. Any other text may be a heredoc. */
function writable(value: Value): Value {
  if (typeof value === 'string') {
    return value.replace(/[^\P{Cc}\n\t]/gu, ' ').replace(/^([^\S\n]*EOF)(?=[^\S\n]*$)/gm, '$1.');
  }
  if (isList(value)) {
    return value
      .filter((item) => item !== null && !isList(item) && !isMap(item))
      .map((item) => (typeof item === 'string' ? item.replace(/\p{Cc}/gu, ' ') : item));
  }
  if (!isMap(value)) return value;
  return mapOf(
    Object.entries(value)
      .filter(([key]) => !/[$%]\{|\p{Cc}/u.test(key))
      .map(([key, item]) => [key, writable(item)]),
  );
}
