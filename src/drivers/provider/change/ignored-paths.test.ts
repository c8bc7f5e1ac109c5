import { describe, expect, it } from 'vitest';
import { attribute, block, readOnly, schemaOf } from '../../../../test/support/provider-schema.js';
import type { Path } from '../../../model/path.js';
import type { ValueMap } from '../../../model/value.js';
import { ignoreInConfig, resolveIgnored } from './ignored-paths.js';

const disk = { size: attribute('number'), tags: attribute(['map', 'string']) };
const schema = schemaOf({
  arn: attribute('string', readOnly),
  tags: attribute(['map', 'string']),
  any: attribute('dynamic'),
  root: block('list', disk, { maxItems: 1 }),
  only: block('set', disk, { maxItems: 1 }),
  disks: block('list', disk),
  volumes: block('set', disk),
  boot: block('single', disk),
});

describe('ignore_changes', () => {
  it.each<[Path, Path]>([
    [
      ['root', 'size'],
      ['root', 0, 'size'],
    ],
    [
      ['root', 0, 'tags', 'a'],
      ['root', 0, 'tags', 'a'],
    ],
    [
      ['only', 'size'],
      ['only', 0, 'size'],
    ],
    [
      ['boot', 0, 'size'],
      ['boot', 'size'],
    ],
    [
      ['tags', 1],
      ['tags', '1'],
    ],
    [
      ['any', 'spec', 0],
      ['any', 'spec', 0],
    ],
  ])('reads %j as %j', (written, path) => {
    expect(resolveIgnored(schema, [written])).toMatchObject([{ path }]);
  });

  it.each<[Path, string]>([
    [['tag'], 'is not an attribute'],
    [['root', 'sise'], 'is not an attribute'],
    [['tags', 'a', 'b'], 'is not an attribute'],
    [['disks', 'size'], 'needs an index'],
    [['disks', -1], 'needs an index'],
    [['volumes', 0], 'have no address'],
  ])('refuses %j', (written, reason) => {
    expect(() => resolveIgnored(schema, [written])).toThrow(reason);
  });

  const boot = { size: 1, tags: null };

  it.each<[Path, ValueMap, ValueMap, ValueMap]>([
    [['boot', 'size'], { boot: { ...boot, size: 2 } }, { boot }, { boot }],
    [['boot', 'size'], { boot: null }, { boot }, { boot: null }],
    [['boot', 'size'], { boot }, { boot: null }, { boot }],
    [['root', 'size'], { root: [] }, { root: [boot] }, { root: [] }],
    [['tags', 'a'], { tags: null }, { tags: { a: '1', b: '2' } }, { tags: { a: '1' } }],
    [['arn'], { arn: null }, { arn: 'a' }, { arn: null }],
    [[], { arn: null, boot: null }, { arn: 'a', boot }, { arn: null, boot }],
  ])('of %j takes %j and %j to %j', (path, config, prior, expected) => {
    expect(ignoreInConfig(schema, config, prior, resolveIgnored(schema, [path]))).toEqual(expected);
  });
});
