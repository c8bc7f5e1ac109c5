import { expect, it } from 'vitest';
import { Call, type ExpressionMap } from '../../model/expression.js';
import { numberItems } from './part-matching.js';

const group = new Call('attribute', ['group', 'id']);
const stored = new Map([
  [0, { port: 22, cidr: 'a', note: null }],
  [1, { port: 80, cidr: 'a', note: null }],
  [2, { port: 80, group: 'sg-1', note: null }],
]);
const [ssh, web, peers] = [
  { port: '22', cidr: 'a' },
  { port: 80, cidr: 'a' },
  { port: 80, group },
];

it.each<[string, ExpressionMap[], number[]]>([
  ['stay', [ssh, web, peers], [0, 1, 2]],
  ['change places', [peers, web, ssh], [2, 1, 0]],
  ['gain one at the head', [{ port: 443, cidr: 'a' }, ssh, web, peers], [3, 0, 1, 2]],
  ['have a member that comes to null', [{ ...ssh, note: new Call('coalesce', [null]) }], [0]],
  ['gain one that is not known yet', [{ port: 22, cidr: group }, ssh, web, peers], [3, 0, 1, 2]],
  ['lose the first', [web, peers], [1, 2]],
  ['have one edited', [{ port: 2222, cidr: 'a' }, web, peers], [0, 1, 2]],
])('keeps the numbers of items that %s', (_, items, numbers) => {
  expect(numberItems(items, stored)).toEqual(numbers);
});
