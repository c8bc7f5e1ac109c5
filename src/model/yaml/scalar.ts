import { numberOf } from '../number.js';
import { ExactNumber, Literal, type Value } from '../value.js';

const words = new Map<string, Value>([
  ...['', '~', 'null', 'Null', 'NULL'].map((text) => [text, null] as const),
  ...booleans(true, 'True TRUE yes Yes YES on On ON'),
  ...booleans(false, 'False FALSE no No NO off Off OFF'),
  ['true', true],
  ['false', false],
]);

function booleans(meaning: boolean, spellings: string): [string, Value][] {
  return spellings.split(' ').map((text) => [text, new Literal('boolean', meaning, text)]);
}

const startsLikeNumber = /^[-+.\d]/;
const smallInteger = /^(?:0|-?[1-9]\d{0,14})$/;
const integer = /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const float = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/;
const floatInBase60 = /^[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*$/;
const notFinite = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** Longer runs of digits are text. Python refuses to convert them as well. */
const longestNumber = 4300;

/** What an unquoted scalar means in YAML 1.1 as PyYAML reads it, except that dates stay text. */
export function plainScalar(text: string): Value {
  const word = text.length <= 5 ? words.get(text) : undefined;
  if (word !== undefined) return word;
  if (!startsLikeNumber.test(text) || text.length > longestNumber) return text;
  if (smallInteger.test(text)) return Number(text);
  if (integer.test(text)) return spelled('integer', integerDigits(text), text);
  if (float.test(text)) return spelled('float', text.replaceAll('_', ''), text);
  if (floatInBase60.test(text)) {
    const [whole = '', fraction = ''] = text.replaceAll('_', '').split('.');
    const digits = fromBase60(whole.replace(/^[-+]/, ''));
    return spelled('float', `${signOf(text)}${digits}.${fraction}`, text);
  }
  if (!notFinite.test(text)) return text;
  return new Literal('float', /nan/i.test(text) ? NaN : Number(`${signOf(text)}Infinity`), text);
}

/** The number that `decimal` gives, which remembers `text` unless that is how it prints anyway. */
export function spelled(kind: 'integer' | 'float', decimal: string, text: string): Value {
  const meaning = numberOf(decimal);
  if (meaning === undefined) return text;
  const usual = meaning instanceof ExactNumber ? meaning.text : String(meaning);
  const isUsual = usual === text && (kind === 'integer' || text.includes('.'));
  return isUsual ? meaning : new Literal(kind, meaning, text);
}

function integerDigits(text: string): string {
  const body = text.replace(/^[-+]|_/g, '');
  if (body.includes(':')) return signOf(text) + String(fromBase60(body));
  if (body === '0b' || body === '0x') return '';
  return signOf(text) + String(BigInt(/^0\d/.test(body) ? `0o${body}` : body));
}

function fromBase60(text: string): bigint {
  return text.split(':').reduce((sum, digit) => sum * 60n + BigInt(digit), 0n);
}

function signOf(text: string): string {
  return text.startsWith('-') ? '-' : '';
}

/** What a scalar means under one of YAML's own tags, or `undefined` where it does not fit. */
export function taggedScalar(tag: string, text: string): Value | undefined {
  const value = plainScalar(text);
  const kind = value instanceof Literal ? value.kind : undefined;
  switch (tag) {
    case '!':
      return value;
    case '!!str':
    case '!!timestamp':
      return text;
    case '!!null':
      return null;
    case '!!bool':
      return typeof value === 'boolean' || kind === 'boolean' ? value : undefined;
    case '!!int':
      return integer.test(text) ? value : undefined;
    case '!!float':
      if (kind === 'float') return value;
      return numberOf(text) === undefined ? undefined : spelled('float', text, text);
    default:
      return undefined;
  }
}
