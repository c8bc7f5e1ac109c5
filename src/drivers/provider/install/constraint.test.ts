import { describe, expect, it } from 'vitest';
import { allows, parseConstraint } from './constraint.js';
import { compareVersions, parseVersion } from './version.js';

const versionsOf = (texts: string) => texts.split(' ').flatMap((text) => parseVersion(text) ?? []);
const versions = versionsOf('0.9.0 1.2.0 1.2.9 1.10.0 2.0.0-rc1 2.0.0');

describe('a version constraint', () => {
  it.each([
    ['', '0.9.0 1.2.0 1.2.9 1.10.0 2.0.0'],
    ['1.2', '1.2.0'],
    ['= 1.2.9', '1.2.9'],
    ['~> 1', '1.2.0 1.2.9 1.10.0'],
    ['~>1.3', '1.10.0'],
    ['~> 1.2.1', '1.2.9'],
    ['> 1.2, <= 2, != 1.10.0', '1.2.9 2.0.0'],
    ['< 1.2', '0.9.0'],
    ['>= 2.0.0-rc1', '2.0.0'],
    ['2.0.0-rc1, > 1', '2.0.0-rc1'],
  ])('"%s" allows %s', (text, expected) => {
    const allowed = versions.filter((version) => allows(parseConstraint(text), version));
    expect(allowed.map((version) => version.text).join(' ')).toBe(expected);
  });

  it.each(['^1.2', '1.x', '>= 1 < 2', '1,', '== 1', '1.2.3.4', 'latest'])(
    '"%s" is refused',
    (text) => {
      expect(() => parseConstraint(text)).toThrow('is not a version constraint');
    },
  );
});

describe('compareVersions', () => {
  it('follows Semantic Versioning', () => {
    const ordered = versionsOf('1.0.0-a 1.0.0-a.2 1.0.0-a.11 1.0.0-a.b 1.0.0-b 1.0.0 1.9.0 1.10.0');
    expect(ordered.toReversed().toSorted(compareVersions)).toEqual(ordered);
  });
});
