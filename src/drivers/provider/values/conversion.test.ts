import { describe, expect, it } from 'vitest';
import {
  attribute,
  block,
  fieldsOf,
  nested,
  readOnly,
} from '../../../../test/support/provider-schema.js';
import { diagnosticsOf, type Diagnostic } from '../../../model/diagnostic.js';
import type { Path } from '../../../model/path.js';
import { conceal, reveal } from '../../../model/secret.js';
import { ExactNumber, Literal, unknown, type Value, type ValueMap } from '../../../model/value.js';
import { convertInputs } from './conversion.js';

const port = { port: attribute('number', { required: true }), note: attribute('string') };

const fields = fieldsOf({
  id: attribute('string', readOnly),
  text: attribute('string'),
  count: attribute('number'),
  flag: attribute('bool'),
  any: attribute('dynamic'),
  anys: attribute(['list', 'dynamic']),
  names: attribute(['set', 'string']),
  tags: attribute(['map', 'string']),
  pair: attribute(['tuple', ['string', 'number']]),
  ingress: attribute(['set', ['object', { from: 'number', to: 'number' }]]),
  disk: block('list', port, { maxItems: 1 }),
  timeouts: block('single', { create: attribute('string') }),
  group: block('group', { inner: block('list', port) }),
  routes: nested('map', port),
});

function mistakes(inputs: ValueMap): readonly Diagnostic[] {
  try {
    convertInputs(fields, inputs, 'thing');
    return [];
  } catch (thrown) {
    return diagnosticsOf(thrown);
  }
}

describe('converting inputs', () => {
  it.each<[string, Value, Value]>([
    ['text', 5, '5'],
    ['text', 1e21, '1000000000000000000000'],
    ['text', false, 'false'],
    ['text', 'e\u0301', '\u00e9'],
    ['text', new Literal('integer', 420, '0644'), '0644'],
    ['text', new Literal('float', 1.1, '1.10'), '1.10'],
    ['text', new Literal('boolean', false, 'no'), 'no'],
    ['count', '5', 5],
    ['count', '9007199254740993', new ExactNumber('9007199254740993')],
    ['count', new Literal('integer', 420, '0644'), 420],
    ['flag', 'true', true],
    ['flag', '0', false],
    ['flag', new Literal('boolean', false, 'no'), false],
    ['any', { a: [new Literal('float', 1, '1.0'), unknown] }, { a: [1, unknown] }],
    ['names', ['b', 1, 'b'], ['1', 'b']],
    ['pair', [1, '2'], ['1', 2]],
    ['ingress', { from: 1 }, [{ from: 1, to: null }]],
    ['disk', { port: '1' }, [{ port: 1, note: null }]],
    ['disk', null, []],
    ['disk', [unknown], unknown],
    ['timeouts', [{}], { create: null }],
    ['timeouts', [], null],
    ['group', null, { inner: [] }],
    ['routes', { a: { port: unknown } }, { a: { port: unknown, note: null } }],
  ])('gives %s %j its type', (name, given, expected) => {
    expect(convertInputs(fields, { [name]: given }, 'thing')).toEqual({ [name]: expected });
  });

  it.each<[ValueMap, string, Path]>([
    [{ id: 'a' }, 'read-only-attribute', ['id']],
    [{ constructor: 'a' }, 'unknown-attribute', ['constructor']],
    [{ count: 'five' }, 'wrong-type', ['count']],
    [{ count: Infinity }, 'wrong-type', ['count']],
    [{ flag: 1 }, 'wrong-type', ['flag']],
    [{ flag: 'yes' }, 'wrong-type', ['flag']],
    [{ names: 'a' }, 'wrong-type', ['names']],
    [{ tags: { a: [] } }, 'wrong-type', ['tags', 'a']],
    [{ pair: ['a'] }, 'wrong-type', ['pair']],
    [{ anys: ['a', {}] }, 'wrong-type', ['anys']],
    [{ ingress: [{}, { form: 1 }] }, 'unknown-attribute', ['ingress', 1, 'form']],
    [{ disk: {} }, 'missing-attribute', ['disk', 'port']],
    [{ disk: [{}] }, 'missing-attribute', ['disk', 0, 'port']],
    [{ disk: [null] }, 'wrong-type', ['disk', 0]],
    [{ disk: [{ port: 1 }, { port: 2 }] }, 'block-count', ['disk']],
    [{ timeouts: [{}, {}] }, 'block-count', ['timeouts']],
  ])('refuses %j', (inputs, code, path) => {
    expect(mistakes(inputs)).toMatchObject([{ code, path }]);
  });

  it('reports every mistake at once, with what to try', () => {
    expect(mistakes({ txet: 'a', count: [], disk: {} })).toMatchObject([
      { message: 'thing has no attribute "txet".', hint: 'Did you mean "text"?' },
      { message: '"count" must be a number, but is a list.' },
      { message: '"disk" needs "port".' },
    ]);
  });

  it('converts inside secrets, and conceals the whole of a set', () => {
    const inputs = { count: conceal('5'), names: ['b', conceal('a')], disk: conceal({ port: 1 }) };
    expect(reveal(convertInputs(fields, inputs, 'thing'))).toEqual({
      value: { count: 5, names: ['a', 'b'], disk: [{ port: 1, note: null }] },
      paths: [['count'], ['names'], ['disk']],
    });
  });

  it('shows neither the values nor the keys of a secret', () => {
    const found = mistakes({
      count: conceal('hunter2'),
      tags: conceal({ hunter2: [] }),
      disk: conceal({ port: 1, hunter2: 1 }),
      routes: conceal({ hunter2: {} }),
    });
    expect(found.map(({ path }) => path)).toEqual([['count'], ['tags'], ['disk'], ['routes']]);
    expect(JSON.stringify(found)).not.toContain('hunter2');
  });
});
