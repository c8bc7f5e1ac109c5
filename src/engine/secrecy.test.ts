import { expect, it } from 'vitest';
import type { ResourceObject } from '../model/driver.js';
import { conceal, reveal } from '../model/secret.js';
import type { ValueMap } from '../model/value.js';
import { concealEchoes, keepSecrets } from './secrecy.js';

const objectOf = (value: ValueMap, inputs: ValueMap = {}): ResourceObject => ({
  inputs,
  value,
  memo: {},
  schemaVersion: 0,
});
const hidden = ({ value }: ResourceObject): string[] =>
  reveal(value).paths.map((path) => path.join('.'));

it('conceals what repeats a secret, in values, keys and base64', () => {
  const value = {
    id: 'db/hunter2',
    tags: { hunter2: 'x' },
    list: ['a', 'aHVudGVyMg=='],
    pin: 'ab-keen-ostrich',
    other: 'abc',
  };
  const object = objectOf(value, { password: conceal('hunter2') });
  expect(hidden(concealEchoes(object, conceal('ab')))).toEqual(['id', 'tags', 'list.1', 'pin']);
});

it('finds a secret that is part of an open input, but not such a credential', () => {
  const object = objectOf({ name: 'test-logs', arn: 'arn:test-logs' }, { name: 'test-logs' });
  expect(hidden(concealEchoes(object, conceal('test')))).toEqual(['arn']);
  expect(hidden(concealEchoes(object, null, conceal('test')))).toEqual([]);
});

it('keeps a path secret through drift, and through a change only while it holds the same', () => {
  const prior = objectOf({ same: conceal('a'), changed: conceal('b'), list: ['x', conceal('c')] });
  const next = objectOf({ same: 'a', changed: 'B', list: ['c'] });
  expect(hidden(keepSecrets(next, prior, 'always'))).toEqual(['same', 'changed', 'list']);
  expect(hidden(keepSecrets(next, prior, 'unchanged'))).toEqual(['same']);
});
