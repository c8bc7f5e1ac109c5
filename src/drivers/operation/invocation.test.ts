import { describe, expect, it } from 'vitest';
import type { Path } from '../../model/path.js';
import { conceal } from '../../model/secret.js';
import { ExactNumber, Literal, unknown, type Value, type ValueMap } from '../../model/value.js';
import { readInvocation } from './invocation.js';

describe('readInvocation', () => {
  it.each<[Value, string]>([
    ['a "b"', 'a "b"'],
    [null, 'None'],
    [true, 'true'],
    [new Literal('boolean', false, 'no'), 'false'],
    [new Literal('integer', 420, '0644'), '420'],
    [new Literal('float', 1, '1.0'), '1.0'],
    [new ExactNumber('9007199254740993'), '9007199254740993'],
    [[new Literal('float', Infinity, '.inf'), 0.00001], '[Infinity, 1e-05]'],
    [{ a: [null, conceal('é😀\x7f\0')] }, '{"a": [null, "\\u00e9\\ud83d\\ude00\\u007f\\u0000"]}'],
  ])('gives a script %j as %s', (value, text) => {
    const { variables } = readInvocation('create', { value, process: {} }, 'a.sh').invocation;
    expect([...variables]).toEqual([['value', text]]);
  });

  it.each<[ValueMap, Path, string]>([
    [{ 'a=b': unknown }, ['a=b'], 'its name holds "="'],
    [{ '': 1 }, [''], 'its name is empty'],
    [{ a: conceal('x\0') }, ['a'], 'its value holds a NUL'],
    [{ a: 'é'.repeat(70_000) }, ['a'], 'longer than 128 KiB'],
    [{ process: 'sudo' }, ['process'], 'must be a map'],
    [{ process: { cdw: '/' } }, ['process', 'cdw'], 'has no setting "cdw"'],
    [{ process: { command_prefix: 1 } }, ['process', 'command_prefix'], 'must be text'],
    [{ process: { args: 'a' } }, ['process', 'args'], 'must be a list'],
    [{ process: { args: [{}] } }, ['process', 'args', 0], 'must be text'],
    [{ process: { env: { 'a=': 1 } } }, ['process', 'env', 'a='], 'its name holds "="'],
  ])('refuses bad inputs (%#)', (inputs, path, message) => {
    expect(readInvocation('create', inputs, 'a.sh').diagnostics).toMatchObject([
      { path, message: expect.stringContaining(message) },
    ]);
  });

  it('accepts what is not known yet', () => {
    const process = { env: unknown, cwd: conceal(unknown), args: [unknown] };
    expect(readInvocation('create', { a: [unknown], process }, 'a.sh').diagnostics).toEqual([]);
  });
});
