import { expect, it } from 'vitest';
import type { Finding } from '../model/finding.js';
import type { SurveyedResource } from '../model/survey.js';
import { Waivers } from './waivers.js';

const address = 'module.shop["a.b"].module.net.aws_vpc.main[0]';
const finding = { analyzer: 'baseline', rule: 'open', address } as Finding;
const resource = { address, mode: 'managed', type: 'aws_vpc', name: 'main' } as SurveyedResource;

it.each([
  ['shop', true],
  ['module.shop', true],
  ['module.shop["a.b"].module.net', true],
  ['module.shop.module.net.main', true],
  ['module.shop.module.net.aws_vpc.main', true],
  ['module.shop["c"]', false],
  ['module.net', false],
  ['main', false],
  ['aws_vpc.main', false],
])('a waiver for %s covers a resource inside modules: %s', (name, covers) => {
  const waiver = { rule: 'open', address: name, reason: 'known', until: null, location: {} };
  const { waiver: found } = new Waivers([waiver], '2030-01-01').apply(finding, resource);
  expect(found !== undefined).toBe(covers);
});
