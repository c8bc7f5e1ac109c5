import { describe, expect, it } from 'vitest';
import { bindText, codesOf } from '../../../test/support/test-blueprint.js';

const bind = (lifecycle: string) =>
  bindText(`inputs: {keep: {default: yes}, name: {default: other}}
node_templates:
  n: {type: thing, lifecycle: ${lifecycle}}
  other: {type: thing, lifecycle: {renamed_from: taken}}`);

describe('lifecycle', () => {
  it.each([
    ['{}', {}],
    ['{protect: {get_input: keep}}', { protect: true }],
    [
      '{protect: false, create_before_destroy: true}',
      { protect: false, createBeforeDestroy: true },
    ],
    ['{ignore_changes: all}', { ignoreChanges: [[]] }],
    [
      '{ignore_changes: [a.0.c, [tags, a.b]]}',
      {
        ignoreChanges: [
          ['a', 0, 'c'],
          ['tags', 'a.b'],
        ],
      },
    ],
    ['{renamed_from: old}', { renamedFrom: ['old'] }],
    ['{renamed_from: [old, older]}', { renamedFrom: ['old', 'older'] }],
  ])('reads %s', async (written, expected) => {
    const usual = { createBeforeDestroy: false, ignoreChanges: [], renamedFrom: [] };
    const { topology } = await bind(written);
    expect(topology?.instances[0]?.lifecycle).toStrictEqual({ ...usual, ...expected });
  });

  it.each([
    ['{protected: true}', 'unknown-key'],
    ['{protect: {get_input: name}}', 'invalid-lifecycle'],
    ['{protect: {get_secret: s}}', 'not-static'],
    ['{ignore_changes: tags}', 'invalid-lifecycle'],
    ['{ignore_changes: [[]]}', 'invalid-lifecycle'],
    ['{renamed_from: other}', 'invalid-rename'],
    ['{renamed_from: {get_input: name}}', 'invalid-rename'],
    ['{renamed_from: taken}', 'invalid-rename'],
  ])('refuses %s', async (written, code) => {
    expect(codesOf(await bind(written))).toEqual([code]);
  });
});
