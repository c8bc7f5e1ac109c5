import { randomInt } from 'node:crypto';
import { marksRead, type Names } from '../../../model/jinja/marks.js';
import { piecesOf, quoted, type Piece } from '../../../model/jinja/tags.js';
import { trialOf } from '../../../model/jinja/trial.js';
import { rendererFor } from '../../../model/jinja.js';
import { parseJson } from '../../../model/json.js';
import { conceal } from '../../../model/secret.js';
import type { Value, ValueMap } from '../../../model/value.js';
import type { Attempt } from './attempt.js';

/** What one `{{ }}` printed. */
export interface Print {
  readonly code: string;
  readonly text: string;
  /** Present for a list, a map, and the result of `tojson`. */
  readonly value?: Value;
}

/** A template's own text, apart from the values that it printed. */
export type Printed = readonly (string | Print)[];

const endsInJson = /\|\s*tojson\s*(\([^()]*\))?\s*$/;
const endsInSafe = /\|\s*safe\s*$/;
const definition = /^\s*(?:macro\s+(\w+)|set\s+(\w+)\s*$)/;

/** Digits that no template or value holds by chance. */
export function uniqueDigits(): string {
  return `9${randomInt(1e11, 1e12)}${randomInt(1e11, 1e12)}`;
}

/** Renders a template, and tells the attempt of all that it works out from a secret. */
export async function print(
  template: string,
  variables: ValueMap,
  file: string,
  attempt: Attempt,
): Promise<Printed> {
  const pieces = piecesOf(template);
  if (pieces.length === 1 && !/\{[{%#]/.test(template)) return [template];
  const fence = `~${uniqueDigits()}~`;
  const fragments = pieces.flatMap(({ code }) => definition.exec(code)?.slice(1) ?? []);
  const isData = ({ kind, code }: Piece): boolean =>
    kind === 'output' && !['caller', ...fragments].includes(/\w+/.exec(code)?.[0] ?? '');
  const fenced = pieces.map((it, index) => (isData(it) ? fencedTag(it, index, fence) : it.source));
  const render = await rendererFor(template);
  // Jinja drops the last line break, which may belong to a value.
  const parts = render(`${fenced.join('')}\n`, variables, file).split(fence);

  const masked = trialOf('', variables, 'marked').variables;
  const names: Names = new Map(Object.entries(masked).map(([name, value]) => [name, [value]]));
  const printed: (string | Print)[] = [parts[0] ?? ''];
  for (let at = 1; at < parts.length; at += 4) {
    const [index, text = '', json = '', following = ''] = parts.slice(at, at + 4);
    const code = pieces[Number(index)]?.code ?? '';
    const source = endsInJson.test(code) ? text : json;
    const value = source === '' ? undefined : parseJson(source);
    const isScalar = typeof value !== 'object';
    if (isScalar && marksRead(code, names) !== '') attempt.learn(conceal(value ?? text));
    printed.push(isOwnText(code, text) ? text : { code, text, value }, following);
  }
  return printed;
}

/** Prints the tag's number, its text, and the JSON of a list or a map, between fences. */
function fencedTag({ source, code }: Piece, index: number, fence: string): string {
  const before = source.startsWith('{{-') ? '-' : '';
  const after = source.endsWith('-}}') ? '-' : '';
  const json = '{% if _it is iterable and _it is not string and _it %}{{ _it|tojson }}';
  const empty = '{% elif _it is mapping %}{ }{% elif _it == [] %}[]{% endif %}';
  const fields = [index, '{{ _it }}', json + empty];
  return `{%${before} set _it = (${code}) %}${fence}${fields.join(fence)}${fence}{{ '' ${after}}}`;
}

/** As in `{{ ',' if not loop.last }}`, and whatever the template calls `safe`. */
function isOwnText(code: string, text: string): boolean {
  const literals = code.match(new RegExp(quoted, 'g')) ?? [];
  return endsInSafe.test(code) || literals.some((it) => text !== '' && it.slice(1, -1) === text);
}

export function joined(printed: Printed): string {
  return printed.map((part) => (typeof part === 'string' ? part : part.text)).join('');
}
