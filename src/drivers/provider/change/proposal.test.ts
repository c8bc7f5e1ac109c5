import { describe, expect, it } from 'vitest';
import {
  attribute,
  block,
  fieldsOf,
  nested,
  readOnly,
} from '../../../../test/support/provider-schema.js';
import { unknown, type Value } from '../../../model/value.js';
import type { Field } from '../schema.js';
import { propose } from './proposal.js';

const rule = { port: attribute('number'), id: attribute('string', readOnly) };
const made = (port: number): Value => ({ port, id: `r${port}` });
const asked = (port: Value): Value => ({ port, id: null });
const computed = { computed: true };

describe('the proposed state', () => {
  it.each<[string, Field, Value, Value, Value]>([
    ['takes what is configured', attribute('string', computed), 'old', 'new', 'new'],
    ['keeps an unset computed attribute', attribute('string', computed), 'old', null, 'old'],
    ['clears any other unset attribute', attribute('string'), 'old', null, null],
    ['passes an unknown block', block('list', rule), [made(1)], unknown, unknown],
    ['drops a removed block', block('single', rule), made(1), null, null],
    [
      'pairs a list by index',
      block('list', rule),
      [made(1)],
      [asked(2), asked(1)],
      [{ port: 2, id: 'r1' }, asked(1)],
    ],
    [
      'pairs a map by key',
      nested('map', rule),
      { a: made(1) },
      { a: asked(1), b: asked(1) },
      { a: made(1), b: asked(1) },
    ],
    [
      'pairs a set by what is configured',
      block('set', rule),
      [made(1), made(2)],
      [asked(2), asked(3), asked(unknown)],
      [made(2), asked(3), asked(unknown)],
    ],
    [
      'pairs an item of a set only once',
      block('set', rule),
      [made(1)],
      [asked(1), asked(1)],
      [made(1), asked(1)],
    ],
    [
      'pairs a set through a list in it',
      block('set', { in: block('list', rule) }),
      [{ in: [made(1)] }, { in: [made(2)] }],
      [{ in: [asked(2)] }],
      [{ in: [made(2)] }],
    ],
    [
      'does not pair through a set in a set',
      block('set', { in: block('set', rule) }),
      [{ in: [made(1)] }],
      [{ in: [asked(1)] }],
      [{ in: [asked(1)] }],
    ],
    [
      'clears a computed object that the user had set',
      nested('single', rule, computed),
      made(1),
      null,
      null,
    ],
    [
      'keeps one that the provider had',
      nested('single', rule, computed),
      { port: null, id: 'r' },
      null,
      { port: null, id: 'r' },
    ],
  ])('%s', (_, field, prior, config, expected) => {
    expect(propose(fieldsOf({ it: field }), { it: prior }, { it: config })).toEqual({
      it: expected,
    });
  });

  it('is the configuration for a create, and null for a delete', () => {
    expect(propose(fieldsOf(rule), null, asked(1))).toEqual(asked(1));
    expect(propose(fieldsOf(rule), made(1), null)).toBeNull();
  });
});
