import { describe, expect, it } from 'vitest';
import { conceal, reveal } from '../../model/secret.js';
import { unknown, type ValueMap } from '../../model/value.js';
import { identitySettings } from './identity-settings.js';

describe('the settings that say where resources live', () => {
  it.each<[ValueMap, ValueMap]>([
    [{ region: 'a', token: 'b', max_retries: 1 }, { region: 'a' }],
    [{ region: null, project: '', endpoints: [{ s3: null }] }, {}],
    [{ host: unknown }, { host: unknown }],
    [{ endpoints: [{ s3: 'a', ec2: null }] }, { endpoints: [{ s3: 'a' }] }],
    [{ sql_custom_endpoint: 'a' }, { sql_custom_endpoint: 'a' }],
    [{ url: 'https://ann:hunter2@example.test/' }, {}],
    [{ assume_role: [{ role_arn: 'a', tags: null }] }, { assume_role: [{ role_arn: 'a' }] }],
    [{ assume_role: [{ role_arn: 'a', external_id: 'b' }] }, {}],
  ])('of %j are %j', (settings, expected) => {
    expect(identitySettings(settings)).toEqual(expected);
  });

  it('stay secret', () => {
    expect(reveal(identitySettings({ host: conceal('a'), zone: conceal(null) }))).toEqual({
      value: { host: 'a' },
      paths: [['host']],
    });
  });
});
