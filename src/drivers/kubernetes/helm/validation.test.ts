import { describe, expect, it } from 'vitest';
import { diagnosticsOf, type Diagnostic } from '../../../model/diagnostic.js';
import type { Subject } from '../../../model/driver.js';
import { formatJson } from '../../../model/json.js';
import { formatPath } from '../../../model/path.js';
import { conceal } from '../../../model/secret.js';
import { Literal, unknown, type Value, type ValueMap } from '../../../model/value.js';
import { uninstallArguments, upgradeArguments } from './arguments.js';
import { sourceOf } from './source.js';
import { validateRelease } from './validation.js';
import { readValues } from './values.js';

const subject: Subject = { address: 'a', mode: 'managed', type: 'helm_release', warn: () => {} };
const base = { name: 'web', chart: 'app', repository: { url: 'https://charts.test' } };
const flag = (name: string, value: Value = null): ValueMap => ({ flags: [{ name, value }] });

function problemsOf(inputs: ValueMap): readonly Diagnostic[] {
  try {
    validateRelease(subject, { ...base, ...inputs });
    return [];
  } catch (thrown) {
    return diagnosticsOf(thrown);
  }
}

describe("a release's inputs", () => {
  it.each<[ValueMap, string, string]>([
    [{ name: 'Web' }, 'name', 'lowercase'],
    [{ name: conceal('web') }, 'name', 'command line'],
    [{ chart: '--help' }, 'chart', 'a name, a URL or a path'],
    [{ repository: null }, 'chart', 'no repository'],
    [{ repository: { url: 'ftp://charts.test' } }, 'repository', 'http, https or oci'],
    [{ chart_files: { '../x': '' } }, 'chart_files["../x"]', 'a file in the chart'],
    [{ values: ['- a'] }, 'values[0]', 'not hold a map'],
    [{ set: [{ name: 'a' }] }, 'set[0]', 'a name and a value'],
    [{ set: [{ name: 'a', value: 'x,y' }] }, 'set[0]', 'comma'],
    [{ set: [{ name: 'a[x]', value: 1 }] }, 'set[0]', 'list index'],
    [flag('kube-context', 'x'), 'flags[0]', 'which cluster'],
    [flag('dry-run'), 'flags[0]', 'change nothing'],
    [flag('post-renderer', 'x'), 'flags[0]', 'runs a program'],
    [flag('ca-file', 'x'), 'flags[0]', 'local file'],
    [flag('wiat'), 'flags[0]', 'not a flag'],
    [flag('description', conceal('x')), 'flags[0]', 'command line'],
  ])('refuses %j at %s', (inputs, path, reason) => {
    const problems = problemsOf(inputs);
    expect(problems.map((found) => formatPath(found.path ?? []))).toEqual([path]);
    expect(problems[0]?.message).toContain(reason);
  });

  it('reports all mistakes at once, and none in what is unknown', () => {
    expect(problemsOf({ name: 5, values: ['['], ...flag('output') })).toHaveLength(3);
    const pending = { name: unknown, chart: unknown, set: [{ name: 'a', value: unknown }] };
    expect(problemsOf({ ...pending, values: [unknown], ...flag('set', unknown) })).toEqual([]);
  });

  it('conceals a password, and keeps a version as it was typed', () => {
    const inputs = validateRelease(subject, { ...base, ...flag('password', 'sesame') });
    expect(formatJson(inputs)).not.toContain('sesame');
    const typed = flag('version', new Literal('float', 1.1, '1.10'));
    expect(sourceOf({ ...base, ...typed })?.version).toBe('1.10');
  });

  it.each<[string, Value, Value]>([
    ['a', true, { a: true }],
    ['a', 1.5, { a: '1.5' }],
    ['a', 'C:\\dir', { a: 'C:\\dir' }],
    ['a."b\\.c"', 'x', { a: { 'b.c': 'x' } }],
    ['a\\\\.b', 'x', { 'a.b': 'x' }],
    ['a', [{ b: 'x,y' }], { a: [{ b: 'x,y' }] }],
  ])('sets %s to %j', (name, value, expected) => {
    expect(readValues({ set: [{ name, value }] }).merged).toEqual(expected);
  });

  it('gives each subcommand its own flags, in the spelling of the version that runs', () => {
    const names = ['atomic', 'force-replace', 'keep-history', 'devel'];
    const inputs = { timeout: 60, flags: names.map((name) => ({ name })) };
    const upgrade = (major: number) =>
      upgradeArguments(inputs, undefined, { major, helmWaits: true }).slice(3);
    expect(upgrade(3)).toEqual(['--atomic=true', '--force=true']);
    expect(upgrade(4)).toEqual([
      '--rollback-on-failure=true',
      '--force-replace=true',
      '--server-side=false',
    ]);
    expect(uninstallArguments(inputs, 4)).toEqual(['--timeout=60s', '--keep-history=true']);
  });
});
