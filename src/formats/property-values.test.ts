import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sameExpression } from '../model/equality.js';
import { Call, Reference, type Expression } from '../model/expression.js';
import { formatJson, parseJson } from '../model/json.js';
import { conceal } from '../model/secret.js';
import { ExactNumber, Literal, mapOf, unknown, type Value } from '../model/value.js';
import { decodeProperty, encodeProperty } from './property-values.js';

const sealer = {
  seal: (text: string) => Buffer.from(text).toString('hex'),
  open: (text: string) => Buffer.from(text, 'hex').toString(),
};

const marks = [
  '4dabf18193072939515e22adb298388d',
  '04da6b54-80e4-46f7-96ec-b56ff0331ba9',
  '__topoplan_kind',
  '__proto__',
];
const text = fc.oneof(fc.string(), fc.constantFrom(...marks));

const { value } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom<Value>(
      null,
      true,
      1.5,
      unknown,
      new ExactNumber('9007199254740993'),
      new Literal('float', 1, '1.0'),
    ),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 3 }).map(mapOf),
    tie('value').map(conceal),
  ),
}));

it("reads back whatever it wrote, with data that looks like Pulumi's marks", () => {
  const property = fc.property(value, (inner) => {
    const expression: Expression = [
      inner,
      new Call('concat', [inner, new Reference('a.b', ['c', 0], 'optional')]),
    ];
    const json = parseJson(formatJson(encodeProperty(expression, sealer)));
    expect(sameExpression(expression, decodeProperty(json, sealer))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("seals a secret's JSON in Pulumi's form", () => {
  expect(encodeProperty(conceal('a'), sealer)).toEqual({
    '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270',
    ciphertext: sealer.seal('"a"'),
  });
});
