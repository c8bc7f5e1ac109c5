import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { conceal } from '../../src/model/secret.js';
import { ExactNumber, unknown } from '../../src/model/value.js';
import type { Surroundings } from '../../src/policy/analyzer.js';
import { startExecutable } from '../../src/policy/cocorpc/host.js';
import { Project, until } from '../support/project.js';
import { isRunning, resourceAt, surroundingsIn, surveyOf } from './kit-fixtures.js';

interface Entry {
  readonly pid: number;
  readonly childPid: number;
  readonly method?: string;
  readonly type?: string;
  readonly inFlight?: number;
}

const program = join(import.meta.dirname, '..', 'support', 'grpc-analyzer.mjs');
const survey = surveyOf([resourceAt('t.a', {})]);

function prepare(settings: Record<string, string> = {}, rest?: Partial<Surroundings>) {
  const project = new Project({ record: '' });
  symlinkSync(program, project.path('analyzer-sign-off.mjs'));
  const variables = Object.entries({ RECORD: project.path('record'), ...settings });
  const environment = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    ...Object.fromEntries(variables.map(([name, value]) => [`ANALYZER_${name}`, value])),
  };
  const surroundings = surroundingsIn(project.folder, { environment, ...rest });
  const start = async () => {
    const analyzer = await startExecutable('analyzer-sign-off.mjs', surroundings);
    onTestFinished(() => analyzer.close());
    return analyzer;
  };
  const entries = (): Entry[] =>
    project
      .read('record')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Entry);
  return { start, entries, lines: surroundings.lines };
}

it('asks about the deployment at the start, and about each resource that will exist', async () => {
  const { start, entries } = prepare({ DENY: 'not signed off', DENY_TEXT: 'hunter2' });
  const analyzer = await start();
  await until(() => entries().length === 2);
  const plain = { none: null, no: false, zero: 0, empty: '', list: [[], {}, -1.5], é: '😀' };
  const marked = { key: conceal('hunter2'), id: unknown, big: new ExactNumber('9007199254740993') };
  const verdict = await analyzer.analyze(
    surveyOf([
      resourceAt('t.a', { ...plain, ...marked }),
      resourceAt('same.b', {}, { action: 'no-op' }),
      resourceAt('gone.c', null),
      resourceAt('data.read.d', {}, { mode: 'data' }),
    ]),
  );
  const level = 'mandatory';
  expect(analyzer.name).toBe('sign-off');
  expect(verdict.remarks).toEqual([
    { rule: 'deployment', level, address: '', property: [], reason: 'not signed off' },
    {
      rule: 'resource',
      level,
      address: 't.a',
      property: ['key'],
      reason: '"hunter2" is not allowed',
    },
  ]);
  const id = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';
  expect(entries()).toMatchObject([
    { args: [] },
    { method: 'Analyze', pkg: 'file:///blueprint.yaml' },
    { type: 't', properties: { ...plain, key: 'hunter2', id, big: '9007199254740993' } },
    { type: 'same' },
  ]);
});

it('begins on what it is told of early, and repeats only a focus', async () => {
  const { start, entries } = prepare({ DENY: 'no', DENY_TYPE: 'stale' });
  const analyzer = await start();
  const early = resourceAt('early.a', {});
  analyzer.anticipate?.(early);
  analyzer.anticipate?.(resourceAt('t.b', {}, { type: 'stale' }));
  await until(() => entries().length === 4);
  const both = surveyOf([early, resourceAt('t.b', {})]);
  expect((await analyzer.analyze(both)).remarks).toMatchObject([{ rule: 'deployment' }]);
  expect((await analyzer.analyze(both, [resourceAt('late.b', {})])).remarks).toEqual([]);
  expect(entries().slice(4)).toMatchObject([{ type: 't' }, { type: 'late' }]);
});

it('has 16 calls in flight, and no more', async () => {
  const { start, entries } = prepare({ GATHER: '16', DENY_TYPE: 't' });
  const many = Array.from({ length: 200 }, (_, index) => resourceAt(`t.r${index}`, {}));
  const { remarks } = await (await start()).analyze(surveyOf(many));
  expect(remarks.map(({ address }) => address)).toEqual(many.map(({ address }) => address));
  expect(Math.max(...entries().map(({ inFlight = 0 }) => inFlight))).toBe(16);
});

it.each([
  ['Analyze', 'deployment'],
  ['AnalyzeResource', 'resource'],
])('takes an analyzer that has only %s', async (METHODS, rule) => {
  const analyzer = await prepare({ METHODS, DENY: 'no', DENY_TYPE: 't' }).start();
  expect(await analyzer.analyze(survey)).toMatchObject({ remarks: [{ rule }], unseen: 0 });
});

it('goes on after UNIMPLEMENTED for one resource, and counts that as unseen', async () => {
  const analyzer = await prepare({ SKIP_TYPE: 'odd', DENY_TYPE: 't' }).start();
  const verdict = await analyzer.analyze(
    surveyOf([resourceAt('odd.a', {}), resourceAt('t.b', {})]),
  );
  expect(verdict).toMatchObject({ remarks: [{ address: 't.b' }], unseen: 1 });
});

it.each([
  [{ METHODS: '' }, /implements neither/],
  [{ FAULT: 'no-port' }, /first line is no port: "Starting up"/],
  [{ FAULT: 'exit' }, /exit code 2 before it printed a port.\n {2}no licence file/],
  [{ FAULT: 'closed-port' }, /connection to its port \d+ failed: .*ECONNREFUSED/],
  [{ FAULT: 'crash' }, /failed: it ended with exit code 3.\n {2}out of cheese/],
  [{ FAULT: 'status' }, /gRPC status 7: no licence/],
  [{ FAULT: 'garbage' }, /cannot be decoded/],
  [{ FAULT: 'wrong-type' }, /cannot be decoded/],
  [{ FAULT: 'huge' }, /reply is longer than 4194304 bytes/],
])('fails for %j', async (settings, words) => {
  const run = prepare(settings)
    .start()
    .then((analyzer) => analyzer.analyze(survey));
  await expect(run).rejects.toThrow(words);
});

it('refuses what it cannot start, and settings that it cannot pass on', async () => {
  const surroundings = surroundingsIn(new Project({ plain: '' }).folder);
  await expect(startExecutable('none', surroundings)).rejects.toThrow('There is no file');
  await expect(startExecutable('plain', surroundings)).rejects.toThrow('is not executable');
  await expect(prepare({}, { config: { a: 1 } }).start()).rejects.toThrow('"config"');
});

it('logs later lines, and ends a hanging analyzer and its child', async () => {
  const { start, entries, lines } = prepare({ FAULT: 'hang', CHILD: '1', CHATTER: 'thinking' });
  const analyzer = await start();
  const verdict = analyzer.analyze(survey).catch(String);
  await until(() => lines.length === 4);
  const pids = entries()
    .slice(0, 1)
    .flatMap(({ pid, childPid }) => [pid, childPid]);
  expect(pids.map(isRunning)).toEqual([true, true]);
  await analyzer.close();
  expect(await verdict).toContain('It was stopped.');
  expect(new Set(lines)).toEqual(new Set(['info: thinking', 'warning: thinking']));
  await until(() => !pids.some(isRunning));
});

it('gives up a start at the signal', async () => {
  const controller = new AbortController();
  const { start, entries } = prepare({ FAULT: 'silent' }, { signal: controller.signal });
  const started = start().catch(String);
  await until(() => entries().length === 1);
  controller.abort();
  expect(await started).toContain('It was stopped.');
  expect(entries().map(({ pid }) => isRunning(pid))).toEqual([false]);
});
