import { describe, expect, it } from 'vitest';
import { attribute, block, readOnly, schemaOf } from '../../../../test/support/provider-schema.js';
import { conceal, reveal } from '../../../model/secret.js';
import { unknown } from '../../../model/value.js';
import { preview } from './preview.js';

const schema = schemaOf({
  name: attribute('string'),
  note: attribute('string'),
  token: attribute('string', { ...readOnly, masked: true }),
  key_wo: attribute('string', { writeOnly: true }),
  disk: block('list', { size: attribute('number') }),
});
const inputs = { name: conceal('a'), key_wo: conceal('b') };

describe('a preview', () => {
  it('of a resource promises only what was given', () => {
    expect(reveal(preview(schema, 'managed', inputs))).toEqual({
      value: { name: 'a', note: unknown, token: unknown, key_wo: null, disk: unknown },
      paths: [['name'], ['token']],
    });
  });

  it('of a data source leaves open only what is computed', () => {
    const { value } = reveal(preview(schema, 'data', inputs));
    expect(value).toEqual({ name: 'a', note: null, token: unknown, key_wo: null, disk: [] });
  });
});
