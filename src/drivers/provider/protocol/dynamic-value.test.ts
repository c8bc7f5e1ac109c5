import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { ValueType } from '../../../model/shape.js';
import { ExactNumber, unknown, type Value } from '../../../model/value.js';
import { encodeMessage, Message } from '../../../plugin/protobuf.js';
import { tag, untag } from '../values/dynamic.js';
import { convertInputs } from '../values/conversion.js';
import { attribute, fieldsOf } from '../../../../test/support/provider-schema.js';
import { readDynamicValue } from './dynamic-value.js';
import { encodeValue } from './msgpack-writer.js';

const hex = (text: string): string => Buffer.from(text).toString('hex');

function read(type: ValueType, bytes: string | Uint8Array): Value {
  const msgpack = typeof bytes === 'string' ? Buffer.from(bytes, 'hex') : bytes;
  return readDynamicValue(type, new Message(encodeMessage({ 1: msgpack })));
}

describe('values on the wire', () => {
  it.each<[ValueType, Value, string]>([
    ['string', null, 'c0'],
    ['string', unknown, 'd40000'],
    ['dynamic', unknown, 'd40000'],
    ['bool', true, 'c3'],
    ['number', 7, '07'],
    ['number', -1, 'd3ffffffffffffffff'],
    ['number', 0.5, 'cb3fe0000000000000'],
    ['number', 0.1, `a3${hex('0.1')}`],
    ['number', new ExactNumber('9007199254740993'), 'd30020000000000001'],
    ['number', new ExactNumber('9223372036854775808'), `b3${hex('9223372036854775808')}`],
    ['string', '\ufeffé', 'a5efbbbfc3a9'],
    [['list', 'bool'], [false], '91c2'],
    [['map', 'number'], Object.fromEntries([['__proto__', 1]]), `81a9${hex('__proto__')}01`],
    ['dynamic', { type: 'string', value: 'a' }, `92c600000008${hex('"string"')}a161`],
  ])('writes and reads %j %j', (type, value, bytes) => {
    expect(Buffer.from(encodeValue(type, value)).toString('hex')).toBe(bytes);
    expect(read(type, bytes)).toEqual(value);
  });

  it.each<[string, ValueType, string, Value]>([
    ['a refined unknown', 'string', 'c7030c8101c2', unknown],
    [
      'the largest integer',
      'number',
      'cfffffffffffffffff',
      new ExactNumber('18446744073709551615'),
    ],
    [
      'narrow integers',
      ['list', 'number'],
      '95ffccffcd0100d080d2ffffff00',
      [-1, 255, 256, -128, -256],
    ],
    ['a single', 'number', 'ca3fc00000', 1.5],
    ['minus zero', 'number', 'cb8000000000000000', 0],
    ['a whole double', 'number', 'cb43e0000000000000', new ExactNumber('9223372036854775808')],
    ['decomposed text', 'string', `d903${hex('e\u0301')}`, '\u00e9'],
    ['wide headers', ['map', ['list', 'string']], 'de0001a161dc0001da000162', { a: ['b'] }],
  ])('reads %s', (_, type, bytes, value) => {
    expect(read(type, bytes)).toEqual(value);
  });

  it.each<[string, ValueType, string]>([
    ['cut short', 'string', 'a361'],
    ['should be a string', 'string', '01'],
    ['should be a number', 'number', 'a161'],
    ['not finite', 'number', 'cb7ff0000000000000'],
    ['after the value', 'bool', 'c3c3'],
    ['schema lacks', ['object', {}], '81a161c0'],
    ['list of length 1', ['tuple', ['bool']], '90'],
  ])('refuses with "%s"', (reason, type, bytes) => {
    expect(() => read(type, bytes)).toThrow(reason);
  });

  it('refuses to write a value of another type', () => {
    expect(() => encodeValue(['list', 'string'], [1])).toThrow('should be a string');
  });

  it('gives back any JSON put in a dynamic attribute', () => {
    const fields = fieldsOf({ any: attribute('dynamic') });
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), (json) => {
        const value = convertInputs(fields, { any: json as Value }, 'it')['any'] ?? null;
        const tagged = read('dynamic', encodeValue('dynamic', tag('dynamic', value)));
        expect(untag('dynamic', tagged).value).toEqual(value);
      }),
    );
  });
});
