import { describe, expect, it } from 'vitest';
import type { Survey, SurveyedResource } from '../model/survey.js';
import type { Analyzer } from './analyzer.js';
import { Runner } from './runner.js';

const survey = { resources: new Map() } as unknown as Survey;
const resource = (address: string) => ({ address }) as SurveyedResource;

function runnerOf(
  analyze: Analyzer['analyze'],
  seconds = 60,
): { runner: Runner; closes: () => number } {
  let closes = 0;
  const analyzer = {
    name: 'own',
    analyze,
    close: async () => {
      closes++;
    },
  };
  const launch = { name: 'given', limit: () => seconds, start: async () => analyzer };
  return { runner: new Runner(launch, new AbortController().signal), closes: () => closes };
}

describe('a runner', () => {
  it('gives a busy analyzer all that became ready meanwhile in one batch', async () => {
    const batches: string[][] = [];
    let [release, begin] = [(): void => {}, (): void => {}];
    const begun = new Promise<void>((resolve) => (begin = resolve));
    const { runner } = runnerOf(async (_, focus = []) => {
      batches.push(focus.map(({ address }) => address));
      begin();
      if (batches.length === 1) await new Promise<void>((resolve) => (release = resolve));
      return { remarks: [] };
    });
    const first = runner.review(survey, [resource('a')]);
    await begun;
    const others = ['b', 'c'].map((it) => runner.review(survey, [resource(it)]));
    release();
    await Promise.all([first, ...others]);
    expect(batches).toEqual([['a'], ['b', 'c']]);
  });

  it('ends an analyzer that hangs, and denies from then on without asking it', async () => {
    let calls = 0;
    const { runner, closes } = runnerOf(() => new Promise(() => calls++), 0.01);
    for (const verdict of [
      await runner.analyze(survey),
      (await runner.review(survey, [])).verdict,
    ]) {
      expect(verdict.remarks).toMatchObject([
        {
          rule: 'analyzer-failed',
          level: 'mandatory',
          reason: expect.stringMatching(/"own".*time limit/),
        },
      ]);
    }
    expect([calls, closes() > 0]).toEqual([1, true]);
  });
});
