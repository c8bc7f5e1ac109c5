import { describe, expect, it } from 'vitest';
import { fold } from '../model/evaluation.js';
import { inputsOf, isConstant, termsOf, type Expression } from '../model/expression.js';
import { conceal, reveal } from '../model/secret.js';
import { Literal, unknown, type Value } from '../model/value.js';
import type { BindOptions } from './bind.js';
import { givenValues, parseInputsText } from './given-inputs.js';
import { bindText, codesOf, outline } from '../../test/support/test-blueprint.js';

const given = (text: string) => ({ given: parseInputsText(text).inputs });

/** Binds a node whose property `a` is `written`. */
async function bindValue(written: string, inputs = '{}', options: Partial<BindOptions> = {}) {
  const body = `inputs: ${inputs}
labels: {env: {values: [dev, eu]}}
node_templates:
  n: {type: thing, properties: {a: ${written}, b: own}, relationships: [{type: needs, target: o}]}
  o: {type: thing, properties: {a: {list: [x, {get_property: [SELF, b]}]}, b: {get_attribute: [SELF, ip]}}}`;
  const result = await bindText(body, options);
  return { ...result, value: result.topology?.instances[0]?.properties.a ?? null };
}

function revealed(expression: Expression) {
  const value = fold(expression);
  return isConstant(value) ? reveal(value) : undefined;
}

describe('functions', () => {
  it.each<[string, Expression]>([
    ['{get_property: [SELF, b]}', 'own'],
    ['{get_property: [o, a, list, 0]}', 'x'],
    ['{get_property: [o, a, list, -1]}', { attribute: ['o', 'ip'] }],
    ['{get_attribute: [o, net, 0]}', { attribute: ['o', 'net', 0] }],
    ['{get_attributes_list: [o, ip]}', [{ attribute: ['o', 'ip'] }]],
    ['{get_attributes_dict: [o, [a, b]]}', { 'id-o': { 'a.b': { attribute: ['o', 'a', 'b'] } } }],
    ['{concat: [a, {get_secret: [s, k]}]}', { concat: ['a', { get_secret: ['s', 'k'] }] }],
    ['{get_capability: [d, c]}', { get_capability: ['d', 'c'] }],
    ['{get_label: [env, 1]}', 'eu'],
    ['[{get_sys: [deployment, id]}, {get_sys: [deployment, blueprint]}]', ['prod', 'shop']],
    ['{concat: [a], other: 1}', { concat: ['a'], other: 1 }],
  ])('binds %s', async (written, expected) => {
    const { value, diagnostics } = await bindValue(written);
    expect(diagnostics).toEqual([]);
    expect(outline(value)).toEqual(expected);
    expect(termsOf(value).filter((term) => term.locate?.() === undefined)).toEqual([]);
  });

  it.each([
    ['{get_property: [SELF, a]}', 'cycle'],
    ['{get_input: [m, absent]}', 'missing-key'],
    ['{get_input: {get_secret: s}}', 'not-static'],
    ['{get_attribute: [{get_input: [m, k]}, ip]}', 'unknown-node'],
    ['{string_upper: {get_input: m}}', 'invalid-argument'],
    ['{get_input: m, type: integer}', 'wrong-type'],
  ])('refuses %s', async (written, code) => {
    const { diagnostics } = await bindValue(written, '{m: {default: {k: v}}}');
    expect(diagnostics).toMatchObject([{ code, line: 4 }]);
  });

  it('resolves names within the namespace that they were written in', async () => {
    const { topology } = await bindText('imports: [base, ns--lib.yaml]', given('ns--i=1'), {
      'lib.yaml': 'inputs: {i: {}}\noutputs: {o: {value: [text, {get_input: i}]}}',
    });
    expect(topology?.outputs.map(({ name, value }) => [name, outline(value)])).toEqual([
      ['ns--o', ['text', { input: ['ns--i', '1'] }]],
    ]);
  });
});

describe('inputs', () => {
  it.each<[string, string, Value]>([
    ['{type: integer}', 'i=1;i=8080', 8080],
    ['{type: float}', 'i=1.50', new Literal('float', 1.5, '1.50')],
    ['{type: boolean}', 'i=false', false],
    ['{type: list}', 'i=[1, b]', [1, 'b']],
    ['{type: string}', 'i=007', '007'],
    ['{}', 'i=8080', '8080'],
    ['{default: 0644}', '', new Literal('integer', 420, '0644')],
    ['{required: false}', '', null],
    ['{constraints: [{pattern: "(?i)A(?P<n>b)\\\\Z"}]}', 'i=aB', 'aB'],
  ])('gives %s the value %s', async (declaration, text, expected) => {
    const { value } = await bindValue('{get_input: i}', `{i: ${declaration}}`, given(text));
    expect(outline(value)).toEqual({ input: ['i', expected] });
  });

  it.each([
    ['{}', '', 'missing-input'],
    ['{default: 1}', 'j=hunter2', 'unknown-input'],
    ['{type: integer}', 'i=hunter2', 'wrong-type'],
    ['{constraints: [{max_length: 3}]}', 'i=hunter2', 'constraint-violated'],
    ['{constraints: [{pattern: unter}]}', 'i=hunter2', 'constraint-violated'],
    ['{type: list, item_type: integer}', 'i=[1, hunter2]', 'wrong-type'],
  ])('refuses for %s the value %j without showing it', async (declaration, text, code) => {
    const result = await bindValue('{get_input: i}', `{i: ${declaration}}`, given(text));
    expect(codesOf(result)).toEqual([code]);
    expect(JSON.stringify(result.diagnostics)).not.toContain('hunter2');
  });

  it('binds a missing input to an unknown when asked to', async () => {
    const { value } = await bindValue('{get_input: [i, k]}', '{i: {}}', {
      missingInputs: 'unknown',
    });
    expect(fold(value)).toBe(unknown);
  });

  it.each<[string, Partial<BindOptions>]>([
    ['{hidden: true, default: {k: hunter2}}', {}],
    ['{default: {k: hunter2}}', { sensitive: new Set(['i']) }],
    ['{type: dict}', { given: givenValues({ i: { k: conceal('hunter2') } }) }],
  ])('keeps %s secret, and labelled', async (declaration, options) => {
    const written = '{string_upper: {get_input: [i, k]}}';
    const { value, topology } = await bindValue(written, `{i: ${declaration}}`, options);
    expect(revealed(value)).toEqual({ value: 'HUNTER2', paths: [[]] });
    expect(inputsOf(value)).toEqual(['i']);
    expect(topology?.inputs[0]?.sensitive).toBe(true);
    expect(JSON.stringify(topology)).not.toContain('hunter2');
  });

  it.each([
    '{get_input: {get_input: i}}',
    '{get_property: [{get_input: i}, a]}',
    '{get_property: [SELF, b, {get_input: i}]}',
  ])('shows no secret that %s uses as a name', async (written) => {
    const { diagnostics } = await bindValue(written, '{i: {hidden: true, default: hunter2}}');
    expect(diagnostics).toHaveLength(1);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it('evaluates the functions in a given value', async () => {
    const { value } = await bindValue('{get_input: i}', '{i: {}}', given('i: {get_secret: s}'));
    expect(outline(value)).toEqual({ input: ['i', { get_secret: ['s'] }] });
  });

  it("refuses a built-in plugin's properties, which it would otherwise ignore", async () => {
    const result = await bindText('imports: [base, plugin:cloud: {region: eu}]');
    expect(codesOf(result)).toEqual(['unsupported-import']);
  });
});
