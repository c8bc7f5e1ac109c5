import { error, type Diagnostic } from '../../../model/diagnostic.js';
import { formatPath, type Path } from '../../../model/path.js';
import { conceal, reveal } from '../../../model/secret.js';
import { suggest } from '../../../model/suggestion.js';
import { describeKind, Secret, Unknown, type Value, type ValueMap } from '../../../model/value.js';

/** Where a value is, as it was written. Inside a secret the path stops, since keys are content. */
export interface Place {
  readonly owner: string;
  readonly path: Path;
  readonly isSecret: boolean;
  readonly mistakes: Diagnostic[];
}

export function enter(place: Place, step: string | number): Place {
  return place.isSecret ? place : { ...place, path: [...place.path, step] };
}

export function nameOf({ owner, path }: Place): string {
  return path.length === 0 ? owner : `"${formatPath(path)}"`;
}

export function refuse(place: Place, code: string, message: string, hint?: string): null {
  place.mistakes.push(error(code, message, { path: place.path, ...(hint && { hint }) }));
  return null;
}

export function wrongType(place: Place, wanted: string, value: Value): null {
  const message = place.isSecret
    ? `The sensitive value of ${nameOf(place)} has the wrong type where ${wanted} is needed.`
    : `${nameOf(place)} must be ${wanted}, but is ${describeKind(value)}.`;
  return refuse(place, 'wrong-type', message);
}

export function refuseStrangers(object: ValueMap, names: readonly string[], place: Place): void {
  const known = new Set(names);
  for (const name of Object.keys(object).filter((key) => !known.has(key))) {
    const message = place.isSecret
      ? `The sensitive value of ${nameOf(place)} has a key that is not in the schema.`
      : `${nameOf(place)} has no attribute "${name}".`;
    const hint = place.isSecret ? undefined : suggest(name, names);
    refuse(enter(place, name), 'unknown-attribute', message, hint);
  }
}

/** Passes null and unknown, and keeps a secret secret. */
export function convertPresent(
  value: Value,
  place: Place,
  change: (present: Value, place: Place) => Value,
): Value {
  if (value === null || value instanceof Unknown) return value;
  if (!(value instanceof Secret)) return change(value, place);
  return conceal(convertPresent(reveal(value).value, { ...place, isSecret: true }, change));
}
