import { expect, it } from 'vitest';
import { dependencyOrder, findCycles } from './graph.js';

const graph = (edges: Record<string, string>): [string[], (vertex: string) => string[]] => [
  Object.keys(edges),
  (vertex) => edges[vertex]?.split('') ?? [],
];

it('puts each vertex after those that it needs', () => {
  expect(dependencyOrder(...graph({ a: 'bc', b: 'c', c: '', d: '' }))).toEqual([
    'c',
    'b',
    'a',
    'd',
  ]);
});

it('gives one shortest cycle through each knot', () => {
  const cycles = findCycles(...graph({ a: 'b', b: 'ca', c: 'ad', d: 'd', e: 'a' }));
  expect(cycles.map((cycle) => cycle.join(''))).toEqual(['dd', 'aba']);
});

it('walks a chain longer than the stack', () => {
  expect(dependencyOrder([100_000], (n) => (n > 0 ? [n - 1] : []))[0]).toBe(0);
});
