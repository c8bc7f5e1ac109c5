import { canonicalText, sameValue } from '../../../model/equality.js';
import { appendTo } from '../../../model/graph.js';
import { valueAt } from '../../../model/path.js';
import {
  childrenOf,
  isList,
  isMap,
  mapChildren,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { isSingle, type Field, type Fields } from '../schema.js';
import { kindOf } from '../values/type.js';

/**
 * The state from which a provider starts to plan: the configuration, with the prior's value in each
 * computed attribute that it leaves unset. No unknown is ever added; that is the provider's part.
 */
export function propose(fields: Fields, prior: Value, config: Value): Value {
  if (!isMap(config) || !isMap(prior)) return config;
  return mapOf(
    [...fields].map(([name, field]) => [
      name,
      proposeField(field, member(prior, name) ?? null, member(config, name) ?? null),
    ]),
  );
}

function proposeField(field: Field, prior: Value, config: Value): Value {
  if (field.computed && config === null) {
    // What only a user can have set must have been removed by the user.
    return field.optional && holdsConfigured(field, prior) ? null : prior;
  }
  const { fields, nesting } = field;
  if (!fields) return config;
  if (isSingle(nesting)) return propose(fields, prior, config);
  if (nesting === 'set') return proposeSet(fields, prior, config);
  return mapChildren(config, (item, step) => propose(fields, valueAt(prior, [step]) ?? null, item));
}

function holdsConfigured({ fields, nesting }: Field, value: Value): boolean {
  if (!fields) return false;
  const objects = isSingle(nesting) ? [value] : childrenOf(value);
  return objects.filter(isMap).some((object) =>
    [...fields].some(([name, field]) => {
      const inner = member(object, name) ?? null;
      return inner !== null && (!field.computed || holdsConfigured(field, inner));
    }),
  );
}

/** Pairs each item with the first unpaired prior item that it could have become. */
function proposeSet(fields: Fields, prior: Value, config: Value): Value {
  if (!isList(prior) || !isList(config)) return config;

  // A pair must agree on these, so only items with the same key need to be compared.
  const fixed = [...fields].filter(([, field]) => !field.computed && !field.fields);
  const keyOf = (item: ValueMap): string =>
    canonicalText(fixed.map(([name]) => member(item, name) ?? null));
  const unpaired = new Map<string, ValueMap[]>();
  for (const item of prior.filter(isMap)) appendTo(unpaired, keyOf(item), item);

  return config.map((item) => {
    if (!isMap(item)) return item;
    const candidates = unpaired.get(keyOf(item)) ?? [];
    const index = candidates.findIndex((candidate) => couldComeFrom(fields, candidate, item));
    const [partner = null] = index < 0 ? [] : candidates.splice(index, 1);
    return propose(fields, partner, item);
  });
}

/** Whether the prior differs from the configuration only in computed attributes left unset. */
function couldComeFrom(fields: Fields, prior: Value, config: Value | undefined): boolean {
  if (config === undefined) return false;
  if (!isMap(prior)) return true;
  if (!isMap(config)) return false;
  return [...fields].every(([name, field]) =>
    fieldCouldComeFrom(field, member(prior, name) ?? null, member(config, name) ?? null),
  );
}

function fieldCouldComeFrom(field: Field, prior: Value, config: Value): boolean {
  if (sameValue(prior, config)) return true;
  // The items of a set inside a set cannot be paired, so OpenTofu wants those equal.
  if (kindOf(field.type) === 'set') return false;
  const { fields } = field;
  if (!fields) return field.computed && config === null;
  if (isSingle(field.nesting)) return couldComeFrom(fields, prior, config);
  const items = isList(prior) ? [...prior.entries()] : Object.entries(isMap(prior) ? prior : {});
  return items.every(([step, item]) => couldComeFrom(fields, item, valueAt(config, [step])));
}
