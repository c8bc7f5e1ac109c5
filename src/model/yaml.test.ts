import { describe, expect, it } from 'vitest';
import { ExactNumber, Literal, type Value } from './value.js';
import { parseYaml, parseYamlDocuments } from './yaml.js';

const read = (text: string) => parseYaml(text, 'f.yaml');

describe('parseYaml', () => {
  it.each<[string, Value]>([
    ['12', 12],
    ['-1.5', -1.5],
    ['true', true],
    ['~', null],
    ['0644', new Literal('integer', 420, '0644')],
    ['0b11', new Literal('integer', 3, '0b11')],
    ['-0x1F', new Literal('integer', -31, '-0x1F')],
    ['1_000', new Literal('integer', 1000, '1_000')],
    ['22:22', new Literal('integer', 1342, '22:22')],
    ['1.10', new Literal('float', 1.1, '1.10')],
    ['1.0', new Literal('float', 1, '1.0')],
    ['1.0e+3', new Literal('float', 1000, '1.0e+3')],
    ['-.inf', new Literal('float', -Infinity, '-.inf')],
    ['no', new Literal('boolean', false, 'no')],
    ['True', new Literal('boolean', true, 'True')],
    ['9007199254740993', new ExactNumber('9007199254740993')],
    ['0.12345678901234567890123', new ExactNumber('0.12345678901234567890123')],
    ['!!str 0644', '0644'],
    ['"no"', 'no'],
    ...['y', 'n', '80:80', '089', '0o755', '1e3', '1.2.3', '2012-10-17', 'é'].map(
      (text): [string, Value] => [text, text],
    ),
  ])('reads the scalar %s', (text, expected) => {
    expect(read(`v: ${text}`).value).toStrictEqual({ v: expected });
  });

  it.each<[string, string, Value]>([
    ['an empty file', '# nothing\n', null],
    ['a byte-order mark and CRLF', '\uFEFFa: |\r\n  x\r\n  y\r\n', { a: 'x\ny\n' }],
    ['JSON indented with tabs', '{\n\t"a": [1,\n\t2]\n}', { a: [1, 2] }],
    ['brackets that go on unindented', 'a:\n  b: [1,\n2,\n]\nc: 3', { a: { b: [1, 2] }, c: 3 }],
    ['quotes that go on unindented', 'a:\n  b: "x\ny"', { a: { b: 'x y' } }],
    [
      'no space after a colon',
      'a: [{concat:[x]}, {k:v}]',
      { a: [{ concat: ['x'] }, { 'k:v': null }] },
    ],
    ['a lone dash in brackets', 'a: [x, -, {b: -}, y-]', { a: ['x', '-', { b: '-' }, 'y-'] }],
    ['a comment that touches a value', 'a: "x"#1\nb: [#2\n  y,#3\n  ]#4', { a: 'x', b: ['y'] }],
    ['a block whose mark is below its key', 'a:\n  b:\n  |\n    x\n', { a: { b: 'x\n' } }],
    ['a block that ends the file with no line break', 'a: |\n  x\n  y', { a: 'x\ny' }],
    ['a block that ends the file with spaces', 'a: >\n  x\n  ', { a: 'x\n' }],
    ['an anchor whose value is not indented', 'a: [&x\ny, *x]', { a: ['y', 'y'] }],
    ['keys as they are written', '{on: 1, 010: 2}', { on: 1, '010': 2 }],
    ['merges', '- {b: 0, <<: [{a: 1, b: 1}, {a: 2, c: 2}]}', [{ a: 1, b: 0, c: 2 }]],
  ])('reads %s', (_, text, expected) => {
    expect(read(text)).toMatchObject({ diagnostics: [] });
    expect(read(text).value).toEqual(expected);
  });

  it('keeps __proto__ as an ordinary key, however often it is given', () => {
    const { value } = read('<<: {__proto__: {a: 1}}\n__proto__: {a: 2}');
    expect(JSON.stringify(value)).toBe('{"__proto__":{"a":2}}');
  });

  it.each([
    ['a: 1\nb: 2\na: 3', 'duplicate-key', 3, 1],
    ['ports: [22:22]', 'base-60-number', 1, 9],
    ['a: 1\nb: [1, 2\nc: 3\nd: 4\n', 'invalid-yaml', 2, 4],
    ['a: 1\nb: "x\nc: 3\n', 'invalid-yaml', 2, 4],
    ['a: &x 1\nb: &x 2', 'invalid-yaml', 2, 7],
    ['a: &x [*x]', 'invalid-yaml', 1, 8],
    ['a: 1\n---\nb: 2', 'invalid-yaml', 3, 1],
    ['a: {{ name }}', 'invalid-yaml', 1, 5],
  ])('reports %j', (text, code, line, column) => {
    expect(read(text).diagnostics).toMatchObject([{ code, file: 'f.yaml', line, column }]);
  });

  it.each(['*hunter2', '!hunter2', '!hunter2!x y', '!hunter2{ x', '"hunter2', '@hunter2'])(
    'does not quote the broken value %s',
    (value) => {
      const { diagnostics } = read(`password: ${value}`);
      expect(diagnostics).toHaveLength(1);
      expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
    },
  );

  const anchored = 'base: &b\n  x: [1,\n2]\n  y: 1\nuse:\n  <<: *b\n  y: 2\nsame: *b\n';
  it.each([
    [['use', 'y'], 7, 3],
    [['use', 'x'], 2, 3],
    [['use', 'x', 1], 3, 1],
    [['same'], 8, 1],
    [['same', 'y'], 4, 3],
    [['use', 'absent', 'deeper'], 5, 1],
  ])('locates %j through anchors, merges and repaired lines', (path, line, column) => {
    expect(read(anchored).locate(path)).toEqual({ file: 'f.yaml', line, column });
  });
});

it.each([
  ['```yaml\na: 1\n```\n', 'Markdown fence'],
  ['a: 1\nb:\u00a02\nc: 3\n', 'Line 2 has a no-break space'],
])('names what pasting has left in %j', (text, hint) => {
  expect(parseYaml(text, 'pasted.yaml').diagnostics[0]?.hint).toContain(hint);
});

describe('a file of several documents', () => {
  it('gives each its value and its places in the file', () => {
    const { documents } = parseYamlDocuments('a: &x 1\n---\n# nothing\n---\nb: &x [2]\n', 'f');
    expect(documents.map(({ value }) => value)).toEqual([{ a: 1 }, null, { b: [2] }]);
    expect(documents[2]?.locate(['b'])).toEqual({ file: 'f', line: 5, column: 1 });
  });

  it('has no anchor that crosses documents', () => {
    const { diagnostics } = parseYamlDocuments('a: &x 1\n---\nb: *x\n', 'f');
    expect(diagnostics).toMatchObject([{ severity: 'error', line: 3 }]);
  });
});
