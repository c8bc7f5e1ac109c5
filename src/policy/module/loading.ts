import { register } from 'node:module';
import { messageOf } from '../../model/diagnostic.js';
import { checkDefinition } from '../kit/definition.js';
import type { AnalyzerDefinition } from '../kit/types.js';

/** A project's own copy of the kit comes first, as its rules were tested with that one. */
const hooks = `
let kitUrl;
export function initialize(url) {
  kitUrl = url;
}
export async function resolve(specifier, context, next) {
  try {
    return await next(specifier, context);
  } catch (thrown) {
    if (specifier !== 'topoplan/analyzer') throw thrown;
    return { url: kitUrl, shortCircuit: true };
  }
}`;

/** Imports a user's module, on a thread of its own, and gives its default export. */
export async function loadDefinition(url: string, kitUrl: string): Promise<AnalyzerDefinition> {
  register(`data:text/javascript,${encodeURIComponent(hooks)}`, { data: kitUrl });
  let exports: { readonly default?: unknown };
  try {
    exports = (await import(url)) as typeof exports;
  } catch (cause) {
    throw new Error(`The module did not load: ${messageOf(cause)}`, { cause });
  }
  if (exports.default === undefined) {
    throw new Error(
      'The module has no default export. Write "export default defineAnalyzer({ name, rules })".',
    );
  }
  return checkDefinition(exports.default);
}
