import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { liveLines } from '../report/progress-text.js';
import { painter } from '../report/style.js';
import { Progress } from './progress.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('writes a line every 30 seconds where it cannot draw, until the work is over', () => {
  const lines: string[] = [];
  const gauge = new Progress({ write: (text) => lines.push(text) }, false, painter(false)).open(
    'Applying',
    9,
  );
  gauge.begin('create db');
  vi.advanceTimersByTime(50_000);
  for (const label of ['a', 'b\u001b', 'c', 'd', 'e']) gauge.begin(label);
  gauge.end('a');
  vi.advanceTimersByTime(10_000);
  gauge.close();
  vi.advanceTimersByTime(60_000);
  expect(lines).toEqual([
    'Applying: 0 of 9 after 30s; running: create db (30s)\n',
    'Applying: 1 of 9 after 1m00s; running: create db (1m00s), b\\u001b (10s), c (10s), 2 more\n',
  ]);
});

it.each([12, 20, 40, 300].flatMap((columns) => [3, 8, 60].map((rows) => ({ columns, rows }))))(
  'fits a window of $columns by $rows',
  (window) => {
    const running = Array.from(
      { length: 50 },
      (_, n) => [`create ${'x'.repeat(n * 5)}`, n * 1e6] as const,
    );
    const reading = {
      title: 'Applying',
      unit: 'items',
      done: 5,
      total: 10_000,
      elapsed: 5e7,
      running,
    } as const;
    const lines = liveLines([reading], window, painter(false));
    expect(lines.length).toBeLessThan(window.rows - 1);
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(window.columns);
  },
);

it('counts two columns for a wide character', () => {
  const running = [['create 数据库数据库数据库[12]', 0]] as const;
  const reading = { title: 'A', unit: 'items', done: 0, total: 1, elapsed: 0, running } as const;
  expect(liveLines([reading], { columns: 28, rows: 24 }, painter(false))[1]).toBe(
    '     0s  create …据库[12]',
  );
});
