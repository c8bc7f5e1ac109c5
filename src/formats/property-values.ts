import { failure } from '../model/diagnostic.js';
import {
  Call,
  isExpressionList,
  isExpressionMap,
  Reference,
  type Expression,
} from '../model/expression.js';
import { formatJson, parseJson } from '../model/json.js';
import { numberOf } from '../model/number.js';
import type { Path } from '../model/path.js';
import { conceal, reveal } from '../model/secret.js';
import {
  ExactNumber,
  isList,
  isMap,
  Literal,
  mapMembers,
  mapOf,
  member,
  Secret,
  someChild,
  unknown,
  Unknown,
  type Value,
  type ValueMap,
} from '../model/value.js';

/** Pulumi's marks. */
export const specialKey = '4dabf18193072939515e22adb298388d';
export const secretSignature = '1b47061264138c4ac30d75fd1eb44270';
export const unknownSentinel = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';

/** Our mark, for what Pulumi has no form for and for users' data that looks like a mark. */
export const tagKey = '__topoplan_kind';

export interface Sealer {
  seal(plaintext: string): string;
  open(ciphertext: string): string;
}

/** Leaves each secret marked and readable. */
export const plainSealer: Sealer = { seal: (text) => text, open: (text) => text };

/** Writes an expression as a Pulumi property value, with each secret encrypted. */
export function encodeProperty(expression: Expression, sealer: Sealer): Value {
  const encode = (current: Expression): Value => {
    if (typeof current !== 'object' || current === null) {
      // Split, so that no reader takes a user's text for an unknown.
      return current === unknownSentinel
        ? { [tagKey]: 'text', parts: current.split('-') }
        : current;
    }
    if (isExpressionList(current)) return current.map(encode);
    if (isExpressionMap(current)) {
      const isAmbiguous = Object.hasOwn(current, specialKey) || Object.hasOwn(current, tagKey);
      if (!isAmbiguous) return mapMembers<Expression, Value>(current, encode);
      return { [tagKey]: 'map', entries: Object.entries<Expression>(current).map(encode) };
    }
    return encodeLeaf(current);
  };
  const encodeLeaf = (leaf: Call | Reference | Secret | Unknown | Literal | ExactNumber): Value => {
    if (leaf instanceof Unknown)
      return leaf.outline ? { [tagKey]: `unknown-${leaf.outline}` } : unknownSentinel;
    if (leaf instanceof Call) return { [tagKey]: 'call', name: leaf.name, args: encode(leaf.args) };
    if (leaf instanceof Reference) {
      const { address, path, reading } = leaf;
      return { [tagKey]: 'reference', address, path, reading };
    }
    if (leaf instanceof Literal) {
      const meaning =
        leaf.meaning instanceof ExactNumber ? leaf.meaning.text : String(leaf.meaning);
      return { [tagKey]: 'literal', kind: leaf.kind, meaning, text: leaf.text };
    }
    if (leaf instanceof ExactNumber) return leaf;
    const content = reveal(leaf).value;
    // These hide nothing, and writing them must not call for a key.
    if (content === null) return { [tagKey]: 'sensitive-null' };
    if (content instanceof Unknown) return { [tagKey]: 'sensitive-unknown' };
    return { [specialKey]: secretSignature, ciphertext: sealer.seal(formatJson(encode(content))) };
  };
  return encode(expression);
}

/** Reads what `encodeProperty` wrote. */
export function decodeProperty(json: Value, sealer: Sealer): Expression {
  const decode = (current: Value): Expression => {
    if (current === unknownSentinel) return unknown;
    if (!holdsMark(current)) return current;
    if (isList(current)) return current.map(decode);
    if (!isMap(current)) return current;
    if (Object.hasOwn(current, specialKey)) {
      return conceal(decode(parseJson(sealer.open(text(current, 'ciphertext')))) as Value);
    }
    return Object.hasOwn(current, tagKey) ? decodeTagged(current) : mapMembers(current, decode);
  };
  const decodeTagged = (map: ValueMap): Expression => {
    switch (text(map, tagKey)) {
      case 'text':
        return (list(map, 'parts') as readonly string[]).join('-');
      case 'map':
        return mapOf(list(map, 'entries').map(decode) as (readonly [string, Expression])[]);
      case 'call':
        return new Call(text(map, 'name'), list(map, 'args').map(decode));
      case 'reference': {
        const reading = text(map, 'reading') as Reference['reading'];
        return new Reference(text(map, 'address'), list(map, 'path') as Path, reading);
      }
      case 'literal':
        return decodeLiteral(map);
      case 'unknown-list':
        return new Unknown('list');
      case 'unknown-map':
        return new Unknown('map');
      case 'sensitive-null':
        return conceal(null);
      case 'sensitive-unknown':
        return conceal(unknown);
      default:
        throw malformed(tagKey);
    }
  };
  return decode(json);
}

/** Most values hold none, and are then their own encoding. */
function holdsMark(json: Value): boolean {
  if (typeof json !== 'object') return json === unknownSentinel;
  if (isMap(json) && (Object.hasOwn(json, specialKey) || Object.hasOwn(json, tagKey))) return true;
  return someChild(json, holdsMark);
}

function decodeLiteral(map: ValueMap): Literal {
  const kind = text(map, 'kind') as Literal['kind'];
  const meaning = text(map, 'meaning');
  const value = kind === 'boolean' ? meaning === 'true' : (numberOf(meaning) ?? Number(meaning));
  return new Literal(kind, value, text(map, 'text'));
}

function text(map: ValueMap, key: string): string {
  const found = member(map, key);
  if (typeof found !== 'string') throw malformed(key);
  return found;
}

function list(map: ValueMap, key: string): readonly Value[] {
  const found = member(map, key);
  if (!isList(found)) throw malformed(key);
  return found;
}

function malformed(key: string): Error {
  return failure('malformed', `A stored value has no valid "${key}".`);
}
