import { valueAt, withValueAt } from '../../../model/path.js';
import { conceal, concealAt, isMarked, reveal } from '../../../model/secret.js';
import {
  isList,
  isMap,
  mapMembers,
  member,
  Secret,
  Unknown,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { counterpartOf } from './fields.js';
import { groupKindOf } from './object-name.js';

/** Where kubectl keeps a copy of the whole manifest. */
const lastApplied = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'];

/** Conceals each value that a Secret holds. Any other object comes back as it is. */
export function concealSecretData(manifest: ValueMap): ValueMap {
  if (groupKindOf(manifest) !== 'Secret') return manifest;
  return mapMembers(concealAt(manifest, [lastApplied]), (data, key) => {
    if (key !== 'data' && key !== 'stringData') return data;
    return isMap(data) ? mapMembers(data, conceal) : conceal(data);
  });
}

/** Conceals a Secret's data, and whatever is secret in another form of the same object. */
export function concealLike(object: Value, model: Value): Value {
  if (object instanceof Unknown) return object;
  const concealed = isMap(object) ? concealSecretData(object) : object;
  return isMarked(model) ? concealAt(mirror(concealed, model), [lastApplied]) : concealed;
}

function mirror(value: Value, model: Value): Value {
  if (value instanceof Secret || !isMarked(model)) return value;
  if (isMap(value) && isMap(model)) {
    return mapMembers(value, (child, key) => mirror(child, member(model, key) ?? null));
  }
  if (!isList(value) || !isList(model)) return conceal(value);
  let items: Value = value;
  for (const [index, item] of model.entries()) {
    if (!isMarked(item)) continue;
    const place = counterpartOf(model, index, value);
    if (place < 0) return conceal(value);
    items = withValueAt(items, [place], mirror(valueAt(items, [place]) ?? null, item));
  }
  return items;
}

/** The text that a Secret's data encodes, for the engine to keep out of every message. */
export function decodedTexts(manifest: Value): string[] {
  const data =
    groupKindOf(manifest) === 'Secret' ? valueAt(reveal(manifest).value, ['data']) : null;
  return (isMap(data) ? Object.values(data) : [])
    .map((encoded) =>
      typeof encoded === 'string' ? Buffer.from(encoded, 'base64').toString() : '',
    )
    .filter((text) => text !== '' && !text.includes('\uFFFD'));
}
