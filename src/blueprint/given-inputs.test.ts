import { describe, expect, it } from 'vitest';
import { Literal } from '../model/value.js';
import { parseInputsFile, parseInputsText } from './given-inputs.js';

describe('parseInputsText', () => {
  it.each([
    ['a=1;b=2;', { a: '1', b: '2' }, true],
    ['url=http://x/?q=1: 2', { url: 'http://x/?q=1: 2' }, true],
    ['a=x\\;y; b=', { a: 'x;y', b: '' }, true],
    ['{"a": 1, "b": "x=y"}', { a: 1, b: 'x=y' }, false],
    ['a: [1]', { a: [1] }, false],
  ])('reads %s', (text, values, isText) => {
    const inputs = Object.entries(values).map(([name, value]) => ({ name, value, isText }));
    expect(parseInputsText(text)).toEqual({ inputs, diagnostics: [] });
  });

  it.each(['hunter2', 'a=1;hunter2', '=hunter2', '{a: *hunter2}'])(
    'refuses %s without showing it',
    (text) => {
      const { inputs, diagnostics } = parseInputsText(text);
      expect([inputs.length, diagnostics.length]).toEqual([0, 1]);
      expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
    },
  );
});

describe('parseInputsFile', () => {
  it('keeps how a scalar was typed, and where', () => {
    const [, mode] = parseInputsFile('a: 1\nmode: 0644\n', 'in.yaml').inputs;
    expect(mode?.value).toStrictEqual(new Literal('integer', 420, '0644'));
    expect(mode?.locate?.()).toEqual({ file: 'in.yaml', line: 2, column: 1 });
  });

  it.each([
    ['', []],
    ['- a', ['invalid-inputs']],
  ])('gives no inputs for %j', (text, codes) => {
    const { inputs, diagnostics } = parseInputsFile(text, 'in.yaml');
    expect([inputs, diagnostics.map(({ code }) => code)]).toEqual([[], codes]);
  });
});
