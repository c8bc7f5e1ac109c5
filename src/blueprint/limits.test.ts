import { describe, expect, it } from 'vitest';
import { limits } from '../model/limits.js';
import { bindText, codesOf, parseText } from '../../test/support/test-blueprint.js';

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `  ${line(index)}\n`).join('');

const doubling = (count: number): string =>
  `dsl_definitions:\n  a0: &a0 [x, x]\n${lines(count, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`;

/** Nodes whose property `a` is made from that of the node before. */
const growing = (make: (previous: string) => string): string =>
  `node_templates:\n  n0: {type: thing, properties: {a: xxx}}\n` +
  lines(
    60,
    (i) => `n${i + 1}: {type: thing, properties: {a: ${make(`{get_property: [n${i}, a]}`)}}}`,
  );

const many = (count: number): string => `type: thing, instances: {deploy: ${count}}`;

describe('limits', () => {
  it.each([
    ['a long file', `# ${'x'.repeat(limits.fileSize)}`],
    ['a file of many values', `metadata: {a: [${'a,'.repeat(limits.separators)}]}`],
    ['a file of many lines', '\r'.repeat(limits.lines)],
    [
      'many lists on few lines',
      `dsl_definitions:\n${lines(limits.separators / 50, () => `${'- '.repeat(50)}x`)}`,
    ],
    ['deep nesting', `metadata: ${'['.repeat(100_000)}`],
    [
      'deep nesting through aliases',
      `dsl_definitions:\n  - &a0 []\n${lines(200, (i) => `- &a${i + 1} [*a${i}]`)}`,
    ],
    ['aliases that double', doubling(60)],
    [
      'a large default on many nodes',
      `${doubling(16)}node_types: {t: {properties: {p: {default: *a16}}}}\nnode_templates:\n${lines(50, (i) => `n${i}: {type: t}`)}`,
    ],
    [
      'data types that double',
      `data_types:\n  d0: {}\n${lines(40, (i) => `d${i + 1}: {properties: {a: {type: d${i}}, b: {type: d${i}}}}`)}`,
    ],
    ['deep inheritance', `node_types:\n${lines(200, (i) => `t${i}: {derived_from: t${i + 1}}`)}`],
    ['lists that double', growing((previous) => `[${previous}, ${previous}]`)],
    ['texts that double', growing((previous) => `{concat: [${previous}, ${previous}]}`)],
    ['texts that square', growing((previous) => `{string_replace: [${previous}, x, ${previous}]}`)],
    ['too many instances', `node_templates: {n: {${many(1e9)}}}`],
    [
      'too many links',
      `node_templates: {a: {${many(1000)}, relationships: [{type: needs, target: b}]}, b: {${many(1000)}}}`,
    ],
  ])('refuses %s', async (_, body) => {
    const result = await bindText(body);
    expect(result.topology).toBeUndefined();
    expect(result.diagnostics).toContainEqual(
      expect.objectContaining({ code: 'limit-exceeded', file: 'main.yaml' }),
    );
  });

  it('refuses a file that imports itself under a namespace', async () => {
    const result = await parseText('imports: [a.yaml]', { 'a.yaml': 'imports: [n--a.yaml]' });
    expect(codesOf(result)).toEqual(['limit-exceeded']);
  });

  it('follows 10,000 nodes that each lean on the next', async () => {
    const node = (i: number) =>
      `n${i}: {type: thing, properties: {a: {get_property: [n${i + 1}, a]}}, relationships: [{type: inside, target: n${i + 1}}]}`;
    const last = '  n10000: {type: thing, properties: {a: end}}';
    const { topology } = await bindText(`node_templates:\n${lines(10_000, node)}${last}`);
    expect(topology?.instances[0]?.properties).toEqual({ a: 'end' });
  });

  it('finds a cycle of properties that is longer than it recurses', async () => {
    const node = (i: number) =>
      `n${i}: {type: thing, properties: {a: {get_property: [n${(i + 1) % 499}, a]}}}`;
    expect(codesOf(await bindText(`node_templates:\n${lines(499, node)}`))).toEqual(['cycle']);
  });
});
