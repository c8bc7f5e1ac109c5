import { isExpressionList, isExpressionMap, type Expression } from '../../../model/expression.js';
import { isList, isMap, mapOf } from '../../../model/value.js';
import { computed, type FieldRule, type FieldTable } from '../../cloud/field-table.js';
import { words } from '../../declare/properties.js';
import { filledMembers, isLate, opened, peek } from '../../written/preview.js';
import { earlyItems, earlyMap, type Written } from '../../written/written.js';

const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();

/**
 * A request with its keys spelled as in the table. Azure's SDK minds neither case nor underscores,
 * and the plugin lifts the members of a `properties` into the map around it.
 */
export function respelled(written: Written, table: FieldTable): Written {
  const names = new Map(Object.keys(table).map((name) => [plain(name), name]));
  const container = containerOf(written);
  if (isExpressionList(container)) {
    const items = container.map((value) => respelled({ ...written, value }, table).value);
    return { ...written, value: items };
  }
  if (!isExpressionMap(container)) return written;

  const { properties = null, ...own } = container;
  const lifted = containerOf({ ...written, value: properties });
  const members = filledMembers(isExpressionMap(lifted) ? { ...own, ...lifted } : container);
  const entries = Object.entries(members).map(([key, value]) => {
    const name = names.get(plain(key));
    const rule = name === undefined ? undefined : table[name];
    const hasFields = typeof rule === 'object' && 'fields' in rule;
    const inner = hasFields ? respelled({ ...written, value }, rule.fields).value : value;
    return [name ?? key, inner] as const;
  });
  return { ...written, value: mapOf(entries) };
}

function containerOf(written: Written): Expression {
  const container = opened(written.value);
  if (isExpressionMap(container) || isExpressionList(container) || isLate(container)) {
    return container;
  }
  const value = peek(container);
  if (isMap(value)) return earlyMap(written) ?? container;
  return isList(value) ? earlyItems(written).map((item) => item.value) : container;
}

/** Azure takes the words of an enumeration in any case, and the provider in only one. */
export function oneOf(to: string, spellings: string): FieldRule {
  const known = new Map(words(spellings).map((word) => [word.toLowerCase(), word]));
  return {
    to,
    convert: (value) =>
      computed((it) => (typeof it === 'string' ? (known.get(it.toLowerCase()) ?? it) : it), value),
  };
}

export function listOfOne(to: string): FieldRule {
  return { to, convert: (value) => [value] };
}
