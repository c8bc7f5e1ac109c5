import { keepPrior } from '../../../model/ignored-changes.js';
import { valueAt, withValueAt, type Path } from '../../../model/path.js';
import { isList, isMap, mapOf, type Value, type ValueMap } from '../../../model/value.js';
import { counterpartOf } from './fields.js';
import { groupKindOf } from './object-name.js';

/** The paths into a manifest, among paths into the inputs as they were written. */
export function ignoredFields(inputs: ValueMap, ignoreChanges: readonly Path[]): Path[] {
  return ignoreChanges
    .filter(([first]) => first === undefined || first === 'manifest')
    .map(([, ...path]) => {
      const isData =
        path[0] === 'stringData' && groupKindOf(inputs['manifest'] ?? null) === 'Secret';
      return isData ? ['data', ...path.slice(1)] : path;
    });
}

/** The inputs with what was last applied in each ignored place. */
export function standingInputs(
  inputs: ValueMap,
  prior: ValueMap,
  ignoreChanges: readonly Path[],
): ValueMap {
  const fields = ignoredFields(inputs, ignoreChanges).map((path) => ['manifest', ...path]);
  const others = ignoreChanges.filter(([first]) => first !== undefined && first !== 'manifest');
  const isAll = ignoreChanges.some(({ length }) => length === 0);
  const kept = keepPrior(inputs, prior, [...fields, ...others]);
  return isAll ? { ...kept, namespace: prior['namespace'] ?? null } : kept;
}

/**
 * A manifest with the values of `current` in each ignored field that it sets. To leave such a field
 * out would remove it, if no other manager held it.
 */
export function withFieldsOf(manifest: Value, current: Value, ignored: readonly Path[]): Value {
  return ignored.reduce<Value>((result, path) => take(result, current, path) ?? result, manifest);
}

function take(wanted: Value, current: Value | undefined, path: Path): Value | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return current;
  const child = valueAt(wanted, [step]);
  if (child === undefined) return wanted;
  if (isList(wanted) && typeof step === 'number') {
    const place = isList(current) ? counterpartOf(wanted, step, current) : -1;
    const taken = isList(current) && place >= 0 ? take(child, current[place], rest) : undefined;
    return taken === undefined ? wanted : withValueAt(wanted, [step], taken);
  }
  if (!isMap(wanted)) return wanted;
  const taken = take(child, valueAt(current ?? null, [step]), rest);
  if (taken !== undefined) return withValueAt(wanted, [step], taken);
  return mapOf(Object.entries(wanted).filter(([key]) => key !== String(step)));
}
