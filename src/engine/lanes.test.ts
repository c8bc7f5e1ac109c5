import { describe, expect, it } from 'vitest';
import { Lanes } from './lanes.js';

function drain<T>(lanes: Lanes<T>): { item: T; release: () => void }[] {
  const taken = [];
  for (let next = lanes.take(); next; next = lanes.take()) taken.push(next);
  return taken;
}

describe('lanes', () => {
  it('limits each lane by itself, and frees a place only once', () => {
    const lanes = new Lanes<string>();
    for (const item of ['a1', 'a2', 'a3', 'b1'])
      lanes.add(item, { name: item.charAt(0), limit: 1 });
    const taken = drain(lanes);
    expect(taken.map(({ item }) => item)).toEqual(['a1', 'b1']);
    taken[0]?.release();
    taken[0]?.release();
    expect(drain(lanes).map(({ item }) => item)).toEqual(['a2']);
  });

  it('finishes the lanes that it has begun before it begins more', () => {
    const lanes = new Lanes<number>();
    for (let item = 0; item < 200; item++) lanes.add(item, { name: String(item % 100), limit: 1 });
    const taken = drain(lanes);
    expect(taken).toHaveLength(32);
    taken[0]?.release();
    const [second] = drain(lanes);
    second?.release();
    expect([second?.item, lanes.take()?.item]).toEqual([100, 32]);
  });
});
