import { isList, isMap, type Value } from '../value.js';
import {
  amountOf,
  anything,
  count,
  entriesOf,
  flag,
  itemsOf,
  listOf,
  map,
  oneOf,
  port,
  seconds,
  text,
  textOf,
  type Field,
  type Fields,
} from './fields.js';

const hosts: Field = {
  expected: 'a name or an address without a scheme, port or path, or a list of them',
  accepts: (it) => itemsOf(it).every((host) => hostOf(textOf(host)) !== undefined),
};
const codes = listOf(count, 'a list of status codes');
const textMap: Field = {
  expected: 'a map of texts',
  accepts: (it) => isMap(it) && Object.values(it).every((each) => text.accepts(each)),
};
const pattern: Field = {
  expected: 'a list of keys that ends in a regular expression, or a list of such lists',
  accepts: (it) =>
    isList(it) && rulesOf(it).every((rule) => patternOf(textOf(rule.at(-1))) !== undefined),
};
const translation: Field = {
  expected: 'a list or a map',
  accepts: (it) => isList(it) || isMap(it),
};

/** What the node's properties and the `auth` input may set for all calls. */
export const requestFields: Fields = {
  host: hosts,
  hosts,
  port: { ...port, accepts: (it) => amountOf(it) === -1 || port.accepts(it) },
  ssl: flag,
  verify: { ...text, expected: 'true, false, a path or PEM text' },
  cert: {
    expected: 'a path or PEM text, or a list of those of a certificate and a key',
    accepts: (it) => itemsOf(it).length <= 2 && itemsOf(it).every((each) => text.accepts(each)),
  },
  proxies: {
    expected: 'a map of http or https URLs',
    accepts: (it) => isMap(it) && Object.values(it).every((url) => !/^socks/i.test(textOf(url))),
  },
  timeout: {
    expected: 'a number of seconds above 0, or a list of two',
    accepts: (it) => itemsOf(it).length <= 2 && itemsOf(it).every((each) => amountOf(each) > 0),
  },
  auth: {
    expected: 'a map of user and password',
    accepts: (it) =>
      textMap.accepts(it) && entriesOf(it).every(([key]) => key === 'user' || key === 'password'),
  },
  headers: {
    expected: 'a map of header names to single lines of Latin-1 text',
    accepts: (it) =>
      textMap.accepts(it) &&
      entriesOf(it).every(
        ([name, value]) =>
          /^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~\u0080-\u00ff]*$/.test(textOf(value)),
      ),
  },
  params: { expected: 'a map, or the text of a query', accepts: (it) => !isList(it) },
  recoverable_codes: codes,
  successful_codes: codes,
  retry_on_connection_error: flag,
};

export const callFields: Fields = {
  ...requestFields,
  path: {
    expected: 'text that starts with "/" and has no ".." in it as a segment',
    accepts: (it) =>
      typeof it === 'string' && /^([/?]|$)/.test(it) && !/^[^?]*\/(\.|%2e){2}([/?]|$)/i.test(it),
  },
  method: { expected: 'a word such as GET', accepts: (it) => /^[a-z-]+$/i.test(textOf(it)) },
  payload: anything,
  payload_format: oneOf('json', 'urlencoded', 'raw'),
  raw_payload: text,
  payload_raw: text,
  raw_files: textMap,
  files_raw: textMap,
  files: map,
  response_format: oneOf('auto', 'json', 'xml', 'text', 'raw'),
  response_expectation: pattern,
  nonrecoverable_response: pattern,
  translation_format: oneOf('auto', 'v1', 'v2', 'v3'),
  response_translation: translation,
  header_translation: translation,
  cookies_translation: translation,
};

/** What the operation says of one template. */
export const templateFields: Fields = {
  template_file: text,
  params: map,
  params_attributes: map,
  save_to: text,
  prerender: flag,
  remove_calls: flag,
};

export const retryFields: Fields = { retry_count: count, retry_sleep: seconds };

/** The template variable that holds the credentials which were typed into a template. */
export const typedCredentials = '_typed';

/** A host as a URL spells it. */
export function hostOf(name: string): string | undefined {
  const spelt = /^[\da-f.]*:[\da-f.]*:[\da-f:.]*$/i.test(name) ? `[${name}]` : name;
  const isBare = /^(\[[^\]]+\]|[^\s/\\?#@:]+)$/.test(spelt);
  return isBare && URL.canParse(`http://${spelt}`) ? spelt : undefined;
}

/** The rules of `response_expectation`, which is one rule or any nesting of them. */
export function rulesOf(value: Value = null): (readonly Value[])[] {
  if (!isList(value) || value.length === 0) return [];
  return isList(value[0]) ? value.flatMap((item) => rulesOf(itemsOf(item))) : [value];
}

/** Python's `re.match`, which holds to the start of the text only. */
export function patternOf(python: string): RegExp | undefined {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(python) ?? [];
  const spellings = new Map([
    ['\\A', '(?<![^])'],
    ['\\Z', '(?![^])'],
    ['$', '(?=\\n?$)'],
    ['(?P<', '(?<'],
  ]);
  const source = python
    .slice(prefix.length)
    .replace(/\\.|\[(?:\\.|[^\]\\])*\]|\$|\(\?P</g, (token) => spellings.get(token) ?? token);
  try {
    return new RegExp(source, `${flags}y`);
  } catch {
    return undefined;
  }
}
