import { sameValue } from '../../../model/equality.js';
import { valueAt, type Path } from '../../../model/path.js';
import { isKnown } from '../../../model/secret.js';
import { isList, isMap, Unknown, type Value } from '../../../model/value.js';
import { isReadOnly, isSingle, type Field, type Fields } from '../schema.js';

/** One place in the prior, the configuration and the plan, all plain and without secrets. */
export interface Sides {
  readonly prior: Value;
  readonly config: Value;
  readonly planned: Value;
}

/**
 * The paths at which a provider's plan breaks the protocol. It must keep each configured value, or
 * put the prior one in its place, and may fill in only computed attributes that were left unset.
 */
export function invalidPaths(fields: Fields, sides: Sides, path: Path = []): Path[] {
  const { config, planned } = sides;
  if (!isMap(config) || !isMap(planned)) return sameValue(config, planned) ? [] : [path];
  return [...fields].flatMap(([name, field]) =>
    checkField(field, descend(sides, name), [...path, name]),
  );
}

function descend({ prior, config, planned }: Sides, step: string | number): Sides {
  const at = (value: Value): Value => valueAt(value, [step]) ?? null;
  return { prior: at(prior), config: at(config), planned: at(planned) };
}

function checkField(field: Field, sides: Sides, path: Path): Path[] {
  const { prior, config, planned } = sides;
  if (sameValue(planned, config)) return [];
  if (!field.isBlock) {
    if (config === null) return field.computed ? [] : [path];
    if (prior !== null && sameValue(planned, prior)) return [];
    if (isReadOnly(field) || (field.writeOnly && planned === null)) return [];
  }
  const { fields, nesting } = field;
  if (!fields) return [path];
  if (isSingle(nesting)) return invalidPaths(fields, sides, path);
  if (nesting === 'set') return isValidSet(field, config, planned) ? [] : [path];

  const [wanted, found] = [stepsOf(config), stepsOf(planned)];
  if (!wanted || !found || wanted.length !== found.length) return [path];
  return wanted.flatMap((step) => invalidPaths(fields, descend(sides, step), [...path, step]));
}

function stepsOf(value: Value): (string | number)[] | undefined {
  if (isList(value)) return [...value.keys()];
  return isMap(value) ? Object.keys(value) : undefined;
}

/** A set's items cannot be paired with their plans, so only the outline is checked. */
function isValidSet(field: Field, config: Value, planned: Value): boolean {
  if (!isList(planned)) return false;
  if (field.isBlock) return isList(config) && !planned.some((item) => item instanceof Unknown);
  if (!isList(config) || !isKnown(config)) return true;
  return isKnown(planned) ? planned.length === config.length : planned.length >= config.length;
}
