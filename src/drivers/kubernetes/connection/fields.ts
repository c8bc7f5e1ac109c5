import * as v from 'valibot';
import { error, TopoplanError } from '../../../model/diagnostic.js';
import { formatPath } from '../../../model/path.js';
import { ExactNumber, isMap, Literal, type Value } from '../../../model/value.js';

// Each schema has a message of its own, since valibot's would quote a value that may be secret.

function textOf(value: unknown): unknown {
  if (value instanceof Literal || value instanceof ExactNumber) return value.text;
  return typeof value === 'number' ? String(value) : value;
}

function flagOf(value: unknown): unknown {
  if (value instanceof Literal) return value.meaning;
  const isWord = typeof value === 'string' && /^(true|false)$/i.test(value);
  return isWord ? value.toLowerCase() === 'true' : value;
}

export const text = v.pipe(v.unknown(), v.transform(textOf), v.string('must be text'));
export const flag = v.pipe(v.unknown(), v.transform(flagOf), v.boolean('must be true or false'));
const anyMap = v.custom<Record<string, unknown>>(isMap, 'must be a map');

/** Null and the empty text mean the same as absence, as they do to kubectl. */
export function optional<T extends v.GenericSchema>(schema: T) {
  const present = v.transform((value: unknown) =>
    value === null || value === '' ? undefined : value,
  );
  return v.optional(v.pipe(v.unknown(), present, v.optional(schema)));
}

export function mapWith<T extends v.ObjectEntries>(entries: T) {
  return v.pipe(anyMap, v.object(entries, 'is missing'));
}

export function namedBy<T extends v.GenericSchema>(item: T) {
  return v.pipe(anyMap, v.record(v.string(), item));
}

export function listOf<T extends v.GenericSchema>(item: T) {
  return v.array(item, 'must be a list');
}

export interface Source {
  readonly code: string;
  /** As it follows "In" in a message. */
  readonly name: string;
  /** Whether the fields are those that the user gave the connection, which the engine can locate. */
  readonly isSettings?: boolean;
}

/** Throws every mistake at once. */
export function readFields<T extends v.GenericSchema>(
  schema: T,
  value: Value,
  { code, name, isSettings }: Source,
): v.InferOutput<T> {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const diagnostics = result.issues.map((issue) => {
    const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)));
    const subject = path.length === 0 ? 'the content' : formatPath(path);
    return error(code, `In ${name}, ${subject} ${issue.message}.`, isSettings ? { path } : {});
  });
  throw new TopoplanError(diagnostics);
}
