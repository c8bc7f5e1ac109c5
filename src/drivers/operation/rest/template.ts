import { itemsOf, textOf } from '../../../model/calls/fields.js';
import { failure, hasErrors, TopoplanError } from '../../../model/diagnostic.js';
import { ExactNumber, isList, isMap, Literal, mapOf, member } from '../../../model/value.js';
import type { Value, ValueMap } from '../../../model/value.js';
import { parseYaml } from '../../../model/yaml.js';
import { plainScalar } from '../../../model/yaml/scalar.js';
import type { Attempt } from '../calls/attempt.js';
import { joined, print, uniqueDigits, type Print, type Printed } from '../calls/printing.js';

/** Gives a call, from the variables as they are when its turn has come. */
export type PendingCall = (variables: ValueMap) => Promise<Value>;

export interface Template {
  readonly file: string;
  readonly text: string;
  /** Whether Jinja comes before YAML. Otherwise each text in a call is a template of its own. */
  readonly prerender: boolean;
}

export async function callsOf(
  { file, text, prerender }: Template,
  variables: ValueMap,
  attempt: Attempt,
): Promise<PendingCall[]> {
  const listed = (document: Value): readonly Value[] =>
    itemsOf(isMap(document) ? member(document, 'rest_calls') : null);
  if (prerender) {
    const slots = new Slots(file);
    const calls = listed(slots.read(await print(text, variables, file, attempt))).map((call) => {
      requireWholePath(call, (path) => slots.partsOf(path), file);
      return slots.fill(call);
    });
    return calls.map((call) => async () => call);
  }
  return listed(readYaml(text, file)).map((call) => async (current) => {
    const prints = new Map<string, Printed>();
    const rendered = await renderEach(call, file, async (source) => {
      prints.set(source, await print(source, current, file, attempt));
      return prints.get(source) ?? [];
    });
    requireWholePath(call, (path) => prints.get(path) ?? [], file);
    return rendered;
  });
}

async function renderEach(
  value: Value,
  file: string,
  render: (source: string) => Promise<Printed>,
): Promise<Value> {
  if (isList(value)) return Promise.all(value.map((item) => renderEach(item, file, render)));
  if (isMap(value)) {
    const members = Object.entries(value).map(
      async ([key, item]) =>
        [joined(await render(key)), await renderEach(item, file, render)] as const,
    );
    return mapOf(await Promise.all(members));
  }
  if (typeof value !== 'string') return value;
  const printed = await render(value);
  // The plugin takes the quotes off a text that is one block, so that it can give a list or a map.
  if (!value.startsWith('{%') || !value.endsWith('%}')) return joined(printed);
  const slots = new Slots(file);
  return slots.fill(slots.read(printed));
}

/** `DELETE /users/{{ id }}` without an id would be aimed at all users. */
function requireWholePath(call: Value, partsOf: (path: string) => Printed, file: string): void {
  if (!isMap(call)) return;
  const method = joined(partsOf(textOf(call['method']))).toUpperCase();
  if (!['DELETE', 'PUT', 'PATCH'].includes(method)) return;
  const parts = partsOf(textOf(call['path']));
  for (const [index, part] of parts.entries()) {
    if (typeof part === 'string' || part.text !== '') continue;
    const [before, after] = [joined(parts.slice(0, index)), joined(parts.slice(index + 1))];
    if (!/^[^?]*\/$/.test(before) || !/^([/?]|$)/.test(after)) continue;
    const message = `{{${part.code}}} is empty, which would change what a ${method} in ${file} acts on.`;
    throw failure('invalid-template', message, {
      hint: 'Give it a value, or put the call inside {% if %} and set "prerender".',
    });
  }
}

/**
 * Reads rendered text as YAML with a long number in the place of each printed value, so that no
 * value can add structure. A number that comes back as text was quoted, or is part of a text.
 */
class Slots {
  readonly #file: string;
  readonly #prefix = uniqueDigits();
  readonly #prints: Print[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  read(printed: Printed): Value {
    let text = '';
    let last = '';
    for (const part of printed) {
      if (typeof part === 'string') last = part;
      else if (part.text === '' && !last.endsWith('/')) continue;
      else last = this.#prefix + String(this.#prints.push(part) - 1).padStart(7, '0') + '9';
      text += last;
    }
    return readYaml(text, this.#file);
  }

  partsOf(text: string): Printed {
    return text
      .split(new RegExp(`${this.#prefix}(\\d{7})9`))
      .map((part, index) => (index % 2 === 0 ? part : (this.#prints[Number(part)] ?? '')))
      .filter((part) => part !== '');
  }

  fill(value: Value, isItem = false): Value {
    const filled = (text: string): string => joined(this.partsOf(text));
    if (typeof value === 'string') return filled(value);
    if (isList(value)) return value.map((item) => this.fill(item, true));
    if (isMap(value)) {
      return mapOf(Object.entries(value).map(([key, item]) => [filled(key), this.fill(item)]));
    }
    if (!(value instanceof ExactNumber || value instanceof Literal)) return value;
    const [only, ...others] = this.partsOf(value.text);
    if (typeof only !== 'object' || others.length > 0) return plainScalar(filled(value.text));
    if (isItem && /\|\s*join\s*\(\s*["']\s*,[^|]*$/.test(only.code)) {
      const message = `{{${only.code}}} in ${this.#file} gives one text, and not the items of a list.`;
      throw failure('invalid-template', message, { hint: 'Print the list itself, or quote this.' });
    }
    return only.value === undefined ? plainScalar(only.text) : only.value;
  }
}

function readYaml(text: string, file: string): Value {
  const { value, diagnostics } = parseYaml(text, `${file} (rendered)`);
  if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
  return value;
}
