import { readForeign, type ForeignOptions } from '../../src/formats/foreign.js';
import { diagnosticsOf, type Diagnostic } from '../../src/model/diagnostic.js';
import type { ForeignDocument } from '../../src/model/document.js';

export function readJson(json: unknown, options?: ForeignOptions): ForeignDocument {
  return readForeign(JSON.stringify(json, null, 2), 'file.json', options);
}

/** Why a text, or the JSON of anything else, is refused. */
export function refusalOf(content: unknown): readonly Diagnostic[] {
  try {
    readForeign(typeof content === 'string' ? content : JSON.stringify(content), 'file.json');
  } catch (thrown) {
    return diagnosticsOf(thrown);
  }
  throw new Error('It was not refused.');
}

/** An entry of `resource_changes` for a resource of the type `t`. */
export function changeJson(name: string, change: object, more = {}): object {
  const identity = { address: `t.${name}`, mode: 'managed', type: 't', name };
  return { ...identity, ...more, change: { actions: ['create'], after: {}, ...change } };
}

export function planOf(changes: readonly object[], more = {}): object {
  return { format_version: '1.2', planned_values: {}, resource_changes: changes, ...more };
}
