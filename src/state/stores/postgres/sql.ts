import { failure } from '../../../model/diagnostic.js';

/** A piece of SQL, as opposed to text that is to be a value. */
export interface Sql {
  readonly text: string;
}

/** Builds SQL in which every string and number is a constant. */
export function sql(parts: TemplateStringsArray, ...values: (Sql | string | number)[]): Sql {
  return { text: String.raw(parts, ...values.map(textOf)) };
}

export function identifier(name: string): Sql {
  return { text: `"${name.replaceAll('"', '""')}"` };
}

/** An escape string reads the same whatever `standard_conforming_strings` is. */
function textOf(value: Sql | string | number): string {
  if (typeof value === 'object') return value.text;
  if (typeof value === 'number') return `(${value})`;
  if (value.includes('\0')) throw failure('store-failed', 'PostgreSQL cannot store a NUL in text.');
  return `E'${value.replaceAll('\\', '\\\\').replaceAll("'", "''")}'`;
}
