import { describe, expect, it } from 'vitest';
import { conceal } from '../../src/model/secret.js';
import { ExactNumber, Literal, mapOf, unknown } from '../../src/model/value.js';
import { runInProcess } from '../../src/policy/kit/in-process.js';
import * as kit from '../../src/policy/kit/index.js';
import { resourceAt, surroundingsIn, surveyOf } from './kit-fixtures.js';

const { defineAnalyzer, testAnalyzer, unknownValue } = kit;

const withCheck = (check: (resource: kit.Resource, context: kit.Context) => unknown) =>
  defineAnalyzer({ name: 'a', rules: { r: { level: 'mandatory', check } as kit.ResourceRule } });

it('exports only what it has promised', () => {
  const names = ['defineAnalyzer', 'isUnknown', 'serve', 'testAnalyzer', 'unknownValue'];
  expect(Object.keys(kit).toSorted()).toEqual(names);
});

it('names every mistake in a definition at once', () => {
  const check = (): void => {};
  const rules = {
    a: { level: 'high', type: ['x'], check },
    b: { level: 'advisory' },
    c: { level: 'advisory', types: ['aws_*'], check },
    'analyzer-failed': { level: 'advisory', check },
  };
  expect(() => defineAnalyzer({ name: 'a/b', rules } as never)).toThrow(
    /"name"[^]*Did you mean "types"[^]*"a" needs a "level"[^]*"b" needs exactly one[^]*without "\*"[^]*keeps for itself/,
  );
});

describe('what a check returns', () => {
  it('may be nothing, a reason, an objection or a list, now or later', async () => {
    const outcome = [undefined, 'one', { reason: 'two', property: ['a', 0], level: 'advisory' }];
    const head = { rule: 'r', address: 't.r0' };
    expect(
      await testAnalyzer(
        withCheck(() => Promise.resolve(outcome)),
        [{ type: 't' }],
      ),
    ).toEqual([
      { ...head, level: 'mandatory', property: '', reason: 'one' },
      { ...head, level: 'advisory', property: 'a[0]', reason: 'two' },
    ]);
  });

  it.each([
    [false, 'returned false'],
    [true, 'returned true'],
    [null, 'returned null'],
    [0, 'a number'],
    ['', 'without a reason'],
    [{}, 'without a reason'],
    [[['x']], 'a list within a list'],
    [[Promise.resolve('x')], 'a promise within a list'],
    [{ reason: 'x', level: 'low' }, '"level"'],
    [{ reason: 'x', property: 1 }, '"property"'],
    [{ reason: 'x', address: 't.other' }, 'unknown key "address"'],
  ])('fails the analyzer if it is %j', async (outcome, words) => {
    const run = testAnalyzer(
      withCheck(() => outcome),
      [{ type: 't' }],
    );
    await expect(run).rejects.toThrow(words);
    await expect(run).rejects.toThrow('The rule "r" failed on t.r0');
  });
});

it('fills in short literals for a unit test', async () => {
  const analyzer = withCheck((r) =>
    [r.action, r.isSensitive('db'), r.isLiteral('tags.a'), r.sourcesOf('vpc')].join(),
  );
  const findings = await testAnalyzer(analyzer, [
    { type: 't', sensitive: ['db.password'], literal: ['tags'], sources: { vpc: ['v.main'] } },
    { type: 't', name: 'old', before: {} },
    { type: 't', before: {}, after: {} },
    { type: 't', mode: 'data' },
  ]);
  expect(findings.map(({ address, reason }) => `${address} ${reason}`)).toEqual([
    't.r0 create,true,true,v.main',
    't.old delete,false,false,',
    't.r2 update,false,false,',
    'data.t.r3 read,false,false,',
  ]);
});

it('lets a rule over the deployment name providers, but nothing that is not there', async () => {
  const checkDeployment = () => ({ address: 'provider.aws', reason: 'no' });
  const analyzer = defineAnalyzer({
    name: 'a',
    rules: { r: { level: 'advisory', checkDeployment } },
  });
  const providers = [{ address: 'provider.aws', settings: {} }];
  expect(await testAnalyzer(analyzer, [], { providers })).toMatchObject([checkDeployment()]);
  await expect(testAnalyzer(analyzer, [])).rejects.toThrow('which is no resource or provider');
});

describe('in process', () => {
  it('shows values as frozen, plain JSON', async () => {
    const after = mapOf<never>([['__proto__', 1 as never]]);
    Object.assign(after, {
      db: { password: conceal('hunter2') },
      id: unknown,
      big: new ExactNumber('9007199254740993'),
      mode: new Literal('integer', 420, '0644'),
    });
    const seen: kit.Resource[] = [];
    const analyzer = runInProcess(
      withCheck((r) => void seen.push(r)),
      surroundingsIn('.'),
    );
    await analyzer.analyze(surveyOf([resourceAt('t.a', after)]));
    expect(JSON.stringify(seen[0]?.after)).toBe(
      `{"__proto__":1,"db":{"password":"hunter2"},"id":"${unknownValue}","big":"9007199254740993","mode":420}`,
    );
    expect(Object.isFrozen(seen[0]?.after?.['db'])).toBe(true);
    const paths = ['db', 'db.password', 'id', 'absent'];
    expect(paths.map((path) => seen[0]?.isSensitive(path))).toEqual([true, true, false, false]);
  });

  it('reads no value that no rule asks for', async () => {
    const resource = Object.defineProperty(resourceAt('t.a', {}), 'after', {
      get: () => expect.unreachable(),
    });
    const analyzer = runInProcess(
      withCheck(({ name }) => name),
      surroundingsIn('.'),
    );
    expect((await analyzer.analyze(surveyOf([resource]))).remarks).toHaveLength(1);
  });

  it('looks again only at a focus, and at the deployment if that relied on it', async () => {
    const calls: string[] = [];
    const definition = defineAnalyzer({
      name: 'a',
      rules: {
        each: { level: 'mandatory', check: ({ address }) => void calls.push(address) },
        whole: {
          level: 'mandatory',
          checkDeployment: ({ ofType }) => void calls.push(JSON.stringify(ofType('u')[0]?.after)),
        },
      },
    });
    const analyzer = runInProcess(definition, surroundingsIn('.'));
    const survey = surveyOf([resourceAt('t.a', { v: unknown }), resourceAt('u.b', { v: unknown })]);
    await analyzer.analyze(survey);
    expect(calls.splice(0)).toHaveLength(3);
    await analyzer.analyze(survey, [resourceAt('t.a', { v: 1 })]);
    await analyzer.analyze(survey, [resourceAt('u.b', { v: 2 })]);
    expect(calls).toEqual(['t.a', '{"v":2}', 'u.b']);
  });
});
