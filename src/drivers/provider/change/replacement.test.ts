import { describe, expect, it } from 'vitest';
import { attribute, block, fieldsOf } from '../../../../test/support/provider-schema.js';
import type { Path } from '../../../model/path.js';
import { conceal } from '../../../model/secret.js';
import { unknown, type ValueMap } from '../../../model/value.js';
import { forcingPaths } from './replacement.js';

const fields = fieldsOf({
  tags: attribute(['map', 'string']),
  login: block('list', { key_wo: attribute('string', { writeOnly: true }) }),
});
const login = [{ key_wo: null }];

describe('a path that a provider lists for replacement', () => {
  it.each<[string, Path, ValueMap, Path[]]>([
    ['does not count if it is unchanged', ['tags'], { tags: { a: '1' } }, []],
    ['does not count if it has only become secret', ['tags'], { tags: { a: conceal('1') } }, []],
    ['counts if it may change', ['tags'], { tags: { a: unknown } }, [['tags']]],
    ['counts if it is gone', ['tags', 'a'], { tags: {} }, [['tags', 'a']]],
    ['stops at a secret', ['tags', 'b'], { tags: conceal({ b: '1' }) }, [['tags']]],
    ['counts if it is write-only', ['login', 0, 'key_wo'], { login }, [['login', 0, 'key_wo']]],
  ])('%s', (_, path, planned, expected) => {
    const prior = { tags: { a: '1' }, login };
    expect(forcingPaths(fields, [path, path], prior, planned)).toEqual(expected);
  });
});
