import { suggest } from '../../model/suggestion.js';
import { isMap, member } from '../../model/value.js';
import { functionNameOf } from '../functions/intrinsic.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';
import { kindOf, nameKind, type Kind } from '../syntax/kind.js';

const kindsByType: { readonly [type: string]: readonly Kind[] } = {
  string: ['string', 'integer'],
  integer: ['integer'],
  float: ['integer', 'float'],
  boolean: ['boolean'],
  list: ['list'],
};

/** Checks the values that an import gives to the properties of the plugins in `file`. */
export function checkPluginProperties(given: Fragment, file: Fragment, report: Report): void {
  const values = given.entries().filter(([, { value }]) => functionNameOf(value) === undefined);
  for (const [name, { value, locate }] of values) {
    if (!isMap(value)) continue;
    report.error('invalid-import', `Plugin property "${name}" cannot be a map.`, locate);
  }

  for (const [plugin, declaration] of file.get('plugins').entries()) {
    const declared = declaration.get('properties');
    const names = declared.keys();
    if (names.length === 0) continue;
    for (const name of given.keys().filter((key) => !names.includes(key))) {
      const message = `Plugin "${plugin}" has no property "${name}".`;
      report.error(
        'invalid-plugin-property',
        message,
        given.get(name).locate,
        suggest(name, names),
      );
    }
    for (const [name, { value = null, locate }] of values) {
      const type = declared.get(name).get('type').text;
      const kind = kindOf(value);
      if (type === undefined || member(kindsByType, type)?.some((fits) => fits === kind)) continue;
      const message = `Plugin property "${name}" has type ${type}, and is given ${nameKind(kind)}.`;
      report.error('invalid-plugin-property', message, locate);
    }
  }
}
