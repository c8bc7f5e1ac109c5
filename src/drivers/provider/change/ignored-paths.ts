import { error, TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import { keepPrior } from '../../../model/ignored-changes.js';
import { formatPath, valueAt, type Path } from '../../../model/path.js';
import { isNull } from '../../../model/secret.js';
import type { ValueType } from '../../../model/shape.js';
import { suggest } from '../../../model/suggestion.js';
import type { ValueMap } from '../../../model/value.js';
import { isReadOnly, isSingle, mapFields, type Field, type Schema } from '../schema.js';
import { childType, kindOf } from '../values/type.js';

/** An entry of `ignore_changes`, as a path into a converted value. */
export interface IgnoredPath {
  readonly path: Path;
  /** Whether it leads to an attribute that only the provider sets. */
  readonly isReadOnly: boolean;
  /** The length of the start of `path` that leads to its last object, as against a map. */
  readonly objectDepth: number;
}

/** Checks paths against the schema, and puts in the index that a one-item block may leave out. */
export function resolveIgnored(schema: Schema, paths: readonly Path[]): IgnoredPath[] {
  const results = paths.map((path) => resolve(schema, path));
  const mistakes = results.filter((result) => 'severity' in result);
  if (mistakes.length > 0) throw new TopoplanError(mistakes);
  return results.filter((result) => 'objectDepth' in result);
}

function resolve(schema: Schema, written: Path): IgnoredPath | Diagnostic {
  const path: (string | number)[] = [];
  let type: ValueType = schema.type;
  let fields: Schema['fields'] | undefined = schema.fields;
  let field: Field | undefined;
  let readOnly = false;
  let objectDepth = 0;

  const refuse = (reason: string, hint?: string): Diagnostic =>
    error('invalid-ignore-changes', `ignore_changes names "${formatPath(written)}", ${reason}.`, {
      ...(hint && { hint }),
    });

  for (const step of written) {
    const entered = field;
    field = undefined;
    const holdsOne = entered?.maxItems === 1;
    if (kindOf(type) === 'set' && !holdsOne) {
      const hint = `Ignore all of "${formatPath(path)}".`;
      return refuse('but the items of a set have no address', hint);
    }
    if (entered?.isBlock && isSingle(entered.nesting) && step === 0) continue;
    if (holdsOne && typeof step === 'string' && kindOf(type) !== 'object') {
      path.push(0);
      type = childType(type, 0) ?? type;
    }

    const kind = kindOf(type);
    const inner: ValueType | undefined = childType(type, step);
    if (inner === undefined || (typeof step === 'number' && step < 0)) {
      if (kind === 'list') return refuse(`but "${formatPath(path)}" is a list and needs an index`);
      const names = typeof type !== 'string' && type[0] === 'object' ? Object.keys(type[1]) : [];
      return refuse('which is not an attribute', suggest(String(step), names));
    }
    if (kind === 'object') {
      objectDepth = path.length;
      field = fields?.get(String(step));
      fields = field?.fields;
      readOnly ||= field !== undefined && isReadOnly(field);
    }
    path.push(kind === 'map' ? String(step) : step);
    type = inner;
  }
  return { path, isReadOnly: readOnly, objectDepth };
}

/** The configuration to send: whole inputs in which the prior stands at each ignored path. */
export function ignoreInConfig(
  schema: Schema,
  config: ValueMap,
  prior: ValueMap,
  ignored: readonly IgnoredPath[],
): ValueMap {
  if (ignored.some(({ path }) => path.length === 0)) {
    return mapFields(schema.fields, prior, (field, value) => (isReadOnly(field) ? null : value));
  }
  const configurable = ignored.filter((entry) => !entry.isReadOnly);
  return ignoreIn(config, prior, configurable);
}

/** The value with the prior at each ignored path whose enclosing object both of them have. */
export function ignoreIn(
  value: ValueMap,
  prior: ValueMap,
  ignored: readonly IgnoredPath[],
): ValueMap {
  const paths = ignored
    .filter(({ path, objectDepth }) =>
      [value, prior].every((side) => !isNull(valueAt(side, path.slice(0, objectDepth)) ?? null)),
    )
    .map(({ path }) => path);
  return keepPrior(value, prior, paths);
}
