import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { untag } from '../../src/drivers/provider/values/dynamic.js';
import { parseJson } from '../../src/model/json.js';
import type { ValueType } from '../../src/model/shape.js';
import type { Value } from '../../src/model/value.js';
import { describeWith, tofu } from '../support/programs.js';
import { scratchFolder } from '../support/provider-host.js';

const character = fc.constantFrom(...('aB 1"\\\n\t\u0001~é\u00a0\uff21😀'.match(/./gsu) ?? []));
const text = fc.string({ unit: character, maxLength: 3 });
const number = fc.oneof(
  fc.integer({ min: -20, max: 120 }),
  fc.constantFrom(0.5, -0.25, 0.00001, 0.0001, 1234567890, 12345678901, 1e12),
);
const orNull = <T>(values: fc.Arbitrary<T>): fc.Arbitrary<T | null> => fc.option(values);
const few = <T>(values: fc.Arbitrary<T>): fc.Arbitrary<T[]> => fc.array(values, { maxLength: 3 });

const cases: [string, ValueType, fc.Arbitrary<Value>][] = [
  ['string', 'string', orNull(text)],
  ['number', 'number', orNull(number)],
  ['bool', 'bool', orNull(fc.boolean())],
  ['list(number)', ['list', 'number'], few(number)],
  [
    'map(string)',
    ['map', 'string'],
    fc.dictionary(text, text, { maxKeys: 2, noNullPrototype: true }),
  ],
  [
    'object({a = bool, b = set(string), c = number})',
    ['object', { c: 'number', a: 'bool', b: ['set', 'string'] }],
    fc.record({ c: number, a: orNull(fc.boolean()), b: orNull(few(text)) }),
  ],
];

describeWith(['tofu'], 'the order of a set', () => {
  it.each(cases)("is OpenTofu's for %s", (hcl, type, arbitrary) => {
    const folder = scratchFolder();
    const items = fc.sample(arbitrary, { seed: 1, numRuns: 200 });
    writeFileSync(join(folder, 'main.tf'), `variable "items" { type = set(${hcl}) }`);
    writeFileSync(join(folder, 'terraform.tfvars.json'), JSON.stringify({ items }));
    const printed = execFileSync(tofu, ['console'], {
      cwd: folder,
      env: { HOME: folder, CHECKPOINT_DISABLE: '1' },
      input: 'base64encode(jsonencode(var.items))',
      encoding: 'utf8',
    });
    const expected = parseJson(Buffer.from(JSON.parse(printed) as string, 'base64').toString());
    expect(untag(['set', type], items).value).toEqual(expected);
  });
});
