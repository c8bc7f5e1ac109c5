import { expect, it } from 'vitest';
import { Redactor } from '../model/redaction.js';
import { locateStore } from './store-location.js';

it.each([
  ['./state/', 'state'],
  ['S3://bucket/shop', 's3://bucket/shop'],
  ['postgres://me:p@ss?w@db/state?sslmode=require', 'postgres://db/state'],
  ['postgres:///state?password=word&schema=a&host=db', 'postgres:///state?schema=a&host=db'],
])('names the store %s by where it is, without credentials', (given, store) => {
  expect(locateStore({ directory: '/shop', redactor: new Redactor() }, given).store).toBe(store);
});
