import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { conceal } from '../../src/model/secret.js';
import { unknown } from '../../src/model/value.js';
import type { Surroundings } from '../../src/policy/analyzer.js';
import { startModule } from '../../src/policy/module/host.js';
import { Project, until } from '../support/project.js';
import { resourceAt, surroundingsIn, surveyOf, unwritten } from './kit-fixtures.js';

const moduleWith = (body: string): string => `\uFEFF
import { defineAnalyzer, isUnknown, serve } from 'topoplan/analyzer';\r
const rule = { level: 'mandatory', async check(resource, context) { ${body} } };
const analyzer = defineAnalyzer({ name: 'house', rules: { rule } });
serve(analyzer);
export default analyzer;`;

const survey = surveyOf([resourceAt('t.a', {})]);

async function start(text: string, rest?: Partial<Surroundings>, project = new Project()) {
  project.write('policy #1.mjs', text);
  const surroundings = surroundingsIn(project.folder, rest);
  const analyzer = await startModule('policy #1.mjs', surroundings);
  onTestFinished(() => analyzer.close());
  return { analyzer, lines: surroundings.lines };
}

it('shows a module all that a rule may ask, in a project without node_modules', async () => {
  const { analyzer } = await start(
    moduleWith(`const [aws] = context.providers;
      return { property: 'db.password', reason: JSON.stringify([
        resource.after.db, isUnknown(resource.after.id), resource.isSensitive('db'),
        resource.isLiteral(['db', 'password']), resource.sourcesOf('id'), context.ofType('t').length,
        aws.settings, aws.isSensitive('key'), context.config, process.env.TEAM, process.env.PATH,
      ]) };`),
    { config: { max: 3 }, environment: { TEAM: 'ops', NODE_OPTIONS: '--max-old-space-size=999' } },
  );
  const resource = resourceAt(
    't.a',
    { db: { password: conceal('hunter2') }, id: unknown },
    { isLiteral: (path) => path.length === 2, sourcesOf: (path) => [`u.${path.join()}`] },
  );
  const provider = { address: 'provider.aws', settings: { key: conceal('k') }, ...unwritten };
  const { remarks } = await analyzer.analyze(surveyOf([resource], { providers: () => [provider] }));
  const reason =
    '[{"password":"hunter2"},true,true,true,["u.id"],1,{"key":"k"},true,{"max":3},"ops",null]';
  expect(analyzer.name).toBe('house');
  expect(remarks).toEqual([
    { rule: 'rule', level: 'mandatory', address: 't.a', property: ['db', 'password'], reason },
  ]);
});

it('checks a focus alone, among the resources that it has seen', async () => {
  const body = 'return `${resource.after.v} of ${context.resources.length}`;';
  const { analyzer } = await start(moduleWith(body));
  const both = surveyOf([resourceAt('t.a', { v: unknown }), resourceAt('t.b', { v: 1 })]);
  await analyzer.analyze(both);
  const { remarks } = await analyzer.analyze(both, [resourceAt('t.a', { v: 7 })]);
  expect(remarks).toMatchObject([{ address: 't.a', reason: '7 of 2' }]);
});

it("prefers the project's own copy of the kit", async () => {
  const project = new Project();
  for (const name of ['package.json', 'dist']) {
    const from = join(import.meta.dirname, '..', '..', name);
    cpSync(from, project.path('node_modules', 'topoplan', name), { recursive: true });
  }
  const body = "return import.meta.resolve('topoplan/analyzer');";
  const { analyzer } = await start(moduleWith(body), {}, project);
  expect((await analyzer.analyze(survey)).remarks[0]?.reason).toMatch(/project-\w+\/node_modules/);
});

it('logs what a module prints, even from a loop that only closing ends', async () => {
  const body = "console.log('a\\nb'); console.error('c'); process.stdout.write('d'); for (;;);";
  const { analyzer, lines } = await start(moduleWith(body));
  const verdict = analyzer.analyze(survey).catch(String);
  await until(() => lines.length === 3);
  await analyzer.close();
  expect(await verdict).toContain('The module was stopped.');
  expect(lines.slice(0, 3)).toEqual(['info: a', 'info: b', 'warning: c']);
});

it('gives up a start at the signal', async () => {
  const controller = new AbortController();
  const started = start("console.log('in'); for (;;);", {
    signal: controller.signal,
    log: () => controller.abort(),
  });
  await expect(started).rejects.toThrow('The module was stopped.');
});

it.each([
  ["throw new Error('oops');", 'The rule "rule" failed on t.a: oops'],
  ['process.exit(0);', 'ended with exit code 0'],
  ["Promise.reject(new Error('stray'));", 'The module crashed: stray'],
  ['await new Promise(() => {});', 'awaited something that can never happen'],
  ["resource.isLiteral('a b');", '"a b" is no path'],
  ['resource.after.x = 1;', 'not extensible'],
])('fails for a rule that does %s', async (body, words) => {
  const { analyzer } = await start(moduleWith(body));
  await expect(analyzer.analyze(survey)).rejects.toThrow(words);
});

it.each([
  ['export const rules = {};', 'has no default export'],
  ['export default 1;', 'An analyzer is an object'],
  ["export default { name: 'a', rules: {} };", 'has no rules'],
  ['export default {', 'The module did not load: Unexpected end of input'],
  ["import 'left-out';", "Cannot find package 'left-out'"],
  ['await new Promise(() => {});', 'awaited something that can never happen'],
])('refuses the module %s', async (text, words) => {
  await expect(start(text)).rejects.toThrow(words);
});

it('refuses a file that is not there', async () => {
  await expect(startModule('none.mjs', surroundingsIn(new Project().folder))).rejects.toThrow(
    /There is no file .*none\.mjs/,
  );
});
