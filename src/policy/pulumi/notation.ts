import { camelCase, pluralOf, type Field, type Layout } from './layout.js';

const kinds: Readonly<Record<string, Field['kind']>> = {
  '*': 'list',
  '!': 'single',
  '%': 'map',
  '&': 'object',
  '#': 'number',
  '~': 'bool',
  '@': 'dynamic',
};
const setters: Readonly<Record<string, Field['setter']>> = { '?': 'either', '^': 'provider' };

const word = /\)|([\w-]+)(?:=(\w+))?([*!%&#~@]?)([?^]?)(\(?)/g;

/**
 * Reads a layout as the tables write it. Each field is its Terraform name, followed by:
 *
 * - `=name`, where Pulumi's name is not the regular one;
 * - a mark from `kinds`, unless it is a string;
 * - a mark from `setters`, unless only the user sets it;
 * - its own fields in brackets.
 */
export function parseLayout(text: string): Layout {
  const top = new Map<string, Field>();
  const open = [top];
  for (const [, key, name, kindMark = '', setterMark = '', bracket] of text.matchAll(word)) {
    if (key === undefined) {
      open.pop();
      continue;
    }
    const kind = kinds[kindMark] ?? 'string';
    const fields = bracket ? new Map<string, Field>() : undefined;
    open.at(-1)?.set(key, {
      name: name ?? camelCase(kind === 'list' ? pluralOf(key) : key),
      kind,
      setter: setters[setterMark] ?? 'user',
      fields,
    });
    if (fields) open.push(fields);
  }
  return top;
}
