import * as v from 'valibot';
import {
  error,
  failure,
  TopoplanError,
  type DiagnosticDetails,
  type Location,
} from '../../model/diagnostic.js';
import { limits } from '../../model/limits.js';
import { formatPath, type Path } from '../../model/path.js';
import { isMap, type Value, type ValueMap } from '../../model/value.js';
import { JsonPositions } from './positions.js';

export const wayToJson =
  'Pass what "tofu show -json", "terraform show -json" or "pulumi stack export" prints, or a saved plan.';

/** Unlike `v.record`, this keeps keys such as `constructor`. */
export const mapSchema = v.custom<ValueMap>(isMap);
export const valueSchema = v.pipe(
  v.optional(v.unknown(), null),
  v.transform((json) => json as Value),
);
export const nameSchema = v.pipe(v.string(), v.nonEmpty());

/** The file being read. Its refusals name places and never quote values, which may be secret. */
export class Source {
  readonly text: string;
  readonly file: string;
  readonly #positions: JsonPositions;

  constructor(text: string, file: string) {
    this.text = text;
    this.file = file;
    this.#positions = new JsonPositions(text);
  }

  /** Where the path leads in the JSON text, or as far as it leads. */
  locate(path: Path): Location {
    return this.locationAt(this.#positions.offsetOf(path));
  }

  /** The place of a resource, or of a property in the member of it that holds its values. */
  locator(entry: Path, values: Path): (path: Path) => Location {
    return (path) => this.locate(path.length === 0 ? entry : [...entry, ...values, ...path]);
  }

  locationAt(offset: number): Location {
    return { file: this.file, ...this.#positions.lineAndColumn(offset) };
  }

  /** `predicate` completes a sentence whose subject is the file. */
  refusal(code: string, predicate: string, details?: DiagnosticDetails): TopoplanError {
    return failure(code, `${this.file} ${predicate}.`, details);
  }

  malformed(path: Path, predicate: string): TopoplanError {
    return failure('malformed', this.#sentence(path, predicate), this.locate(path));
  }

  /** Checks the part of the document that lies at `at`. */
  checked<T>(schema: v.GenericSchema<unknown, T>, json: unknown, at: Path = []): T {
    const result = v.safeParse(schema, json);
    if (result.success) return result.output;
    const errors = result.issues.slice(0, limits.diagnostics).map((issue) => {
      const path = [...at, ...(issue.path ?? []).map(({ key }) => key as Path[number])];
      const flaw = issue.input === undefined ? 'is missing' : 'is not what the format allows';
      return error('malformed', this.#sentence(path, flaw), this.locate(path));
    });
    throw new TopoplanError(errors);
  }

  /** For a part that has yielded no resources: a member that we do not know might hold them. */
  requireUnderstood(part: ValueMap, known: readonly string[], at: Path = []): void {
    const strange = Object.keys(part).find((key) => !known.includes(key));
    if (strange === undefined) return;
    throw this.refusal('unknown-format', 'has no resources where a plan or a state has them', {
      ...this.locate([...at, strange]),
      hint: wayToJson,
    });
  }

  #sentence(path: Path, predicate: string): string {
    return `In ${this.file}, ${formatPath(path)} ${predicate}.`;
  }
}
