import { pythonJson } from '../../model/python-json.js';
import { pythonText } from '../../model/python-text.js';
import { conceal, lift } from '../../model/secret.js';
import { isList, isMap } from '../../model/value.js';
import { plainAt } from './fields.js';
import type { Content } from './holder-inputs.js';

/** A secret whose value the blueprint gives. A list or map is stored as JSON. */
export const entryContent: Content = {
  fields: { value: true },
  recipe: [],
  validate(inputs) {
    const text = lift([inputs['value'] ?? null], ([value = null]) =>
      isList(value) || isMap(value) ? pythonJson(value) : pythonText(value),
    );
    return { ...inputs, value: conceal(text) };
  },
  derive: ({ inputs }) => ({ keep: plainAt(inputs, 'keep') === true }),
  locate: async (id) => ({ names: { value: id } }),
};
