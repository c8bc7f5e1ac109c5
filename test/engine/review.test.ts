import { describe, expect, it } from 'vitest';
import type { Reviewer } from '../../src/engine/review.js';
import { formatAddress } from '../../src/model/address.js';
import { error } from '../../src/model/diagnostic.js';
import type { Value } from '../../src/model/value.js';
import { Bench, idOf } from './bench.js';

/** Denies the named things, and notes what it is shown. */
function reviewing(bench: Bench, ...denied: string[]): [string, Value | undefined][] {
  const shown: [string, Value | undefined][] = [];
  const review: Reviewer['review'] = async ({ address, planned }) => {
    shown.push([formatAddress(address), planned?.value['loose'] ?? planned?.value['fixed']]);
    return denied.includes(address.instance.node) ? [error('denied', 'No.')] : [];
  };
  bench.reviewer = { review, denialsOf: () => [], learn: () => {} };
  return shown;
}

describe('policy during an apply', () => {
  it('sees again, once, only what had unknown inputs', async () => {
    const bench = new Bench();
    const shown = reviewing(bench);
    await bench.apply({ a: { inputs: { loose: 1 } }, b: { inputs: { loose: idOf('a') } } });
    expect(shown).toEqual([['thing.b', 'id-1']]);
  });

  it('stops what it denies and what depends on that, and nothing else', async () => {
    const bench = new Bench();
    reviewing(bench, 'b');
    const result = await bench.apply({
      a: {},
      b: { inputs: { loose: idOf('a') } },
      c: { after: ['b'] },
      d: { inputs: { loose: idOf('a') } },
    });
    expect(result).toMatchObject({
      failed: ['thing.b'],
      skipped: ['thing.c'],
      problems: [{ code: 'denied' }],
    });
    expect(bench.takeCalls()).toEqual(['create a', 'create d']);
  });

  it('denies a replacement before the old object is deleted', async () => {
    const bench = new Bench();
    await bench.apply({ b: { inputs: { fixed: 1 } } });
    bench.takeCalls();
    const shown = reviewing(bench, 'b');
    await bench.apply({ a: {}, b: { inputs: { fixed: idOf('a') } } });
    expect(shown).toEqual([['thing.b', 'id-2']]);
    expect(bench.takeCalls()).toEqual(['create a']);
  });

  it('denies a replacement before its dependents are deleted', async () => {
    const bench = new Bench();
    const c = { inputs: { fixed: idOf('b') } };
    await bench.apply({ b: { inputs: { fixed: 1 } }, c });
    bench.takeCalls();
    reviewing(bench, 'b');
    await bench.apply({ a: {}, b: { inputs: { fixed: idOf('a') } }, c });
    expect(bench.takeCalls()).toEqual(['create a']);
  });

  it('sees a look-up before it is read', async () => {
    const bench = new Bench();
    reviewing(bench, 'b');
    const { failed } = await bench.apply({
      a: {},
      b: { isData: true, inputs: { loose: idOf('a') } },
    });
    expect([failed, bench.state.resources.length]).toEqual([['data.thing.b'], 1]);
  });

  it('sees a replacement before its creation where its values come only after the deletion', async () => {
    const bench = new Bench();
    const sketches = (fixed: number) => ({
      a: { inputs: { fixed } },
      b: { inputs: { fixed: idOf('a') } },
    });
    await bench.apply(sketches(1));
    bench.takeCalls();
    reviewing(bench, 'b');
    expect((await bench.apply(sketches(2))).done).toMatchObject({ replace: 1, delete: 1 });
    expect(bench.takeCalls()).toEqual(['delete b', 'delete a', 'create a']);
  });
});
