import { xmlText } from './calls/xml-text.js';
import { failure, messageOf, type TopoplanError } from './diagnostic.js';
import { spacedJson, translated } from './jinja/dialect.js';
import { piecesOf, withCode, type Piece } from './jinja/tags.js';
import { pythonText } from './python-text.js';
import { isMarked, reveal } from './secret.js';
import {
  ExactNumber,
  isList,
  isMap,
  Literal,
  mapMembers,
  mapOf,
  type Value,
  type ValueMap,
} from './value.js';

/**
 * Renders a template with known variables, as Jinja2's default environment does. Secrets among them
 * are in the clear in the result, and in no error. `file` is what errors call the template.
 */
export type Render = (template: string, variables: ValueMap, file: string) => string;

const comma = "{{ '' if loop.first else ', ' }}";
const repr = (name: string): string =>
  `{{ ${name}|_quote if ${name} is string else _str(${name}) }}`;

/** MiniJinja prints `true`, `none` and JSON, so each output goes through Python's `str`. */
const prelude = [
  '{% macro _str(v) %}',
  '{% if v is none %}None{% elif v is true %}True{% elif v is false %}False',
  '{% elif v is undefined or v is string or v is number %}{{ v }}',
  "{% elif v is mapping %}{{ '{' }}",
  `{% for k in v %}${comma}${repr('k')}: ${repr('v[k]')}{% endfor %}}`,
  `{% else %}[{% for item in v %}${comma}${repr('item')}{% endfor %}]`,
  '{% endif %}{% endmacro %}',
].join('');

/** The renderer that a template needs. The engine is loaded only for one with template syntax. */
export async function rendererFor(text: string): Promise<Render> {
  if (!/\{[{%#]/.test(text)) return (template) => normalized(template).replace(/\n$/, '');
  const { Environment } = await import('minijinja-js');
  return (template, variables, file) => {
    const plain = reveal(variables).value;
    const body = piecesOf(normalized(template)).map(sourceOf);
    const environment = new Environment();
    environment.enablePyCompat();
    environment.addFilter('_quote', (it: string) => pythonText([it]).slice(1, -1));
    environment.addFilter('_spaced', spacedJson);
    environment.addFilter('toxml', (it: unknown) => xmlText(imported(it)));
    try {
      const source = prelude + floatsRestored(plain) + body.join('');
      return environment.renderStr(source, mapMembers(plain, exported));
    } catch (thrown) {
      throw templateFailure(messageOf(thrown), file, isMarked(variables));
    } finally {
      environment.free();
    }
  };
}

function sourceOf(piece: Piece): string {
  if (piece.code.trim() === '') return piece.source;
  const code = translated(piece.code);
  return withCode(piece, piece.kind === 'output' ? `_str((${code}))` : code);
}

function normalized(template: string): string {
  return template.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

function exported(value: Value): unknown {
  if (value instanceof Literal) return exported(value.meaning);
  if (value instanceof ExactNumber) {
    return /^-?\d{1,19}$/.test(value.text) ? BigInt(value.text) : value.text;
  }
  if (isList(value)) return value.map(exported);
  return isMap(value) ? mapMembers(value, exported) : value;
}

/** The engine hands a filter its maps as `Map`s. */
function imported(value: unknown): Value {
  if (Array.isArray(value)) return value.map(imported);
  if (value instanceof Map)
    return mapOf([...value].map(([key, it]) => [String(key), imported(it)]));
  return typeof value === 'bigint' ? String(value) : ((value ?? null) as Value);
}

/** JavaScript hands `1.0` over as an integer, so the template itself makes it a float again. */
function floatsRestored(variables: ValueMap): string {
  return Object.entries(variables)
    .filter(([name, value]) => /^[a-z_]\w*$/i.test(name) && holdsWholeFloat(value))
    .map(([name, value]) => `{% set ${name} = ${withFloats(value, name)} %}`)
    .join('');
}

function holdsWholeFloat(value: Value): boolean {
  if (value instanceof Literal) return value.kind === 'float' && Number.isInteger(value.meaning);
  return (isList(value) || isMap(value)) && Object.values(value).some(holdsWholeFloat);
}

function withFloats(value: Value, access: string): string {
  if (!holdsWholeFloat(value)) return access;
  if (isList(value)) {
    return `[${value.map((item, index) => withFloats(item, `${access}[${index}]`)).join(', ')}]`;
  }
  if (!isMap(value)) return `${access}|float`;
  const members = Object.entries(value).map(([key, item]) => {
    const quoted = JSON.stringify(key);
    return `${quoted}: ${withFloats(item, `${access}[${quoted}]`)}`;
  });
  return `{ ${members.join(', ')} }`;
}

/** The engine's message is `KIND: DETAIL (in NAME:LINE)`, and the detail may quote a value. */
function templateFailure(message: string, file: string, hasSecrets: boolean): TopoplanError {
  const [, cause = '', line = '1'] = /^([^]*?) \(in <string>:(\d+)\)/.exec(message) ?? [];
  const [kind = ''] = cause.split(':');
  const shown = (hasSecrets ? kind : cause) || 'the template engine failed';
  return failure('invalid-template', `This template cannot be rendered: ${shown}.`, {
    file,
    line: Number(line),
    column: 1,
  });
}
