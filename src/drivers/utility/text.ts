import { failure } from '../../model/diagnostic.js';
import { textAt } from './fields.js';
import { objectOf, type ResourceType } from './resource-type.js';

/** Keeps a rendered template, since the rendering itself is nothing that state could store. */
export const textResource: ResourceType = {
  validate: (inputs) => inputs,
  claim: () => undefined,
  read: async (prior) => (textAt(prior.value, 'content') === undefined ? null : prior),
  import: async () => {
    throw failure('invalid-import', 'A template is only rendered, and needs no import.');
  },
  plan: async (_subject, { inputs }) => ({ object: objectOf(inputs, inputs), replacePaths: [] }),
  apply: async ({ planned }) => ({ object: planned?.object ?? null, diagnostics: [] }),
};
