import { expect, it } from 'vitest';
import type { ExpressionMap } from '../../../model/expression.js';
import { Fields } from '../../cloud/fields.js';
import { clientSettings } from './client-config.js';

function settingsFor(value: ExpressionMap): ExpressionMap {
  return clientSettings(new Fields([{ value, path: [], locate: () => undefined }]));
}

it.each([
  ['https://ec2.eu-west-1.amazonaws.com', 'ec2'],
  ['https://vpce-0a1b-c2d3.ec2.eu-west-1.vpce.amazonaws.com/', 'ec2'],
  ['https://monitoring-fips.us-east-1.amazonaws.com', 'cloudwatch'],
  ['https://rds.cn-north-1.amazonaws.com.cn', 'rds'],
])('sends only the service that %s names there', (url, service) => {
  expect(settingsFor({ endpoint_url: url })['endpoints']).toEqual({ [service]: url });
});

it("sends every service to another host, with a bucket's name in the path", () => {
  const url = 'http://ec2.example.test:4566';
  expect(settingsFor({ endpoint_url: url })).toMatchObject({
    endpoints: { ec2: url, sts: url, s3: url },
    s3_use_path_style: true,
  });
  expect(settingsFor({ region_name: 'eu-west-1' })).toEqual({ region: 'eu-west-1' });
});
