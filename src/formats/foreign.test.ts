import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { changeJson, planOf, readJson, refusalOf } from '../../test/support/foreign.js';
import { TopoplanError } from '../model/diagnostic.js';
import { withValueAt, type Path } from '../model/path.js';
import { isList, isMap, type Value } from '../model/value.js';
import { documentText } from '../report/document-text.js';
import { readForeign } from './foreign.js';

const plan = planOf([changeJson('a', { after: { password: 'hunter2' } })]);
const text = JSON.stringify(plan);
const entry = { urn: 'urn:pulumi:s::p::t::n', type: 't', outputs: { a: 'hunter2' } };
const stateFile = { version: 4, serial: 1 };
const block = { mode: 'managed', type: 't', name: 'a' };
const planned = { root_module: { resources: [{ ...block, address: 't.a' }] } };

it.each<[string, string, unknown]>([
  ['UTF-16', 'not-utf8', Buffer.from(`\uFEFF${text}`, 'utf16le').toString()],
  ['big-endian UTF-16', 'not-utf8', Buffer.from(text, 'utf16le').swap16().toString()],
  ['gzip', 'compressed-file', gzipSync(text).toString()],
  ['nothing', 'truncated-file', '\n'],
  ['JSON cut in a string', 'truncated-file', text.slice(0, -7)],
  ['JSON cut after a value', 'truncated-file', `${text.slice(0, -2)}\n`],
  ['two documents', 'not-json', `${text}\n${text}`],
  ['a syntax error', 'not-json', '{"password": hunter2}'],
  ['deep nesting', 'limit-exceeded', `${'['.repeat(50_000)}${']'.repeat(50_000)}`],
  ['a list', 'unknown-format', []],
  ['other JSON', 'unknown-format', { name: 'hunter2' }],
  ['a later plan', 'newer-format', { ...plan, format_version: '2.0' }],
  ['a strange action', 'malformed', planOf([changeJson('a', { actions: ['hunter2'] })])],
  ['a creation of nothing', 'malformed', planOf([changeJson('a', { after: null })])],
  ['a repeated address', 'malformed', planOf([changeJson('a', {}), changeJson('a', {})])],
  ['changes in a map', 'malformed', { ...plan, resource_changes: {} }],
  ['a plan without its changes', 'malformed', planOf([], { planned_values: planned })],
  ['a misspelt state', 'unknown-format', { format_version: '1.0', value: planned }],
  ['a strange module', 'unknown-format', { format_version: '1.0', values: { root_module: block } }],
  ['a state of version 3', 'older-format', { ...stateFile, version: 3, modules: [] }],
  ['a state of version 5', 'newer-format', { ...stateFile, version: 5 }],
  ['a state without resources', 'malformed', stateFile],
  ['backend settings', 'unknown-format', { version: 3, serial: 1, backend: {} }],
  ['a later export', 'newer-format', { version: 5, deployment: {} }],
  ['an export of no version', 'older-format', { deployment: {} }],
  ['a misspelt export', 'unknown-format', { version: 3, deployment: { resource: [entry] } }],
  ['a misspelt checkpoint', 'unknown-format', { version: 3, checkpoint: { resources: [entry] } }],
  ['a repeated URN', 'malformed', { version: 3, deployment: { resources: [entry, entry] } }],
  ['a component with an id', 'malformed', { latest: { resources: [{ ...entry, id: 'x' }] } }],
])('refuses %s as %s, and quotes no value', (_, code, content) => {
  const diagnostics = refusalOf(content);
  expect(diagnostics.map((found) => found.code)).toEqual([code]);
  expect(diagnostics[0]?.message).toContain('file.json');
  expect(JSON.stringify(diagnostics)).not.toContain('hunter');
});

it.each([
  { format_version: '1.0' },
  { ...stateFile, resources: [] },
  { version: 3, deployment: null },
  { version: 3, deployment: { manifest: {} } },
  { version: 3, checkpoint: { stack: 'new' } },
])('reads %j as empty', (json) => {
  const document = readJson(json);
  expect(document.resources).toEqual([]);
  expect(JSON.parse(document.json(false))).toEqual(json);
});

it('locates resources and properties in a file with a BOM and CRLF', () => {
  const changes = ['a', 'b'].map((name) => changeJson(name, { after: { 'x"]': [1, { y: 2 }] } }));
  const lines = JSON.stringify(planOf(changes), null, 1).split('\n');
  const [, second] = readForeign(`\uFEFF${lines.join('\r\n')}`, 'plan.json').resources;
  const lineOf = (part: string): number => lines.findLastIndex((line) => line.includes(part)) + 1;
  expect(second?.locate([])).toEqual({ file: 'plan.json', line: lineOf('"t.b"') - 1, column: 3 });
  expect(second?.locate(['x"]', 1, 'y'])?.line).toBe(lineOf('"y"'));
  expect(second?.locate(['absent'])?.line).toBe(lineOf('"after"'));
});

function pathsIn(value: Value): Path[] {
  const children = isList(value) ? [...value.entries()] : isMap(value) ? Object.entries(value) : [];
  return [[], ...children.flatMap(([step, it]) => pathsIn(it).map((path) => [step, ...path]))];
}

it('reads or refuses a damaged file, and never fails in another way', () => {
  const masks = { after_unknown: { b: [true] }, after_sensitive: { a: true } };
  const instance = { attributes: { a: 1 }, sensitive_attributes: [[{ value: 'a' }]] };
  const samples = [
    planOf([changeJson('a', { after: { a: 'x' }, ...masks })], {
      planned_values: planned,
      output_changes: { o: { actions: ['create'], after: 1 } },
      configuration: { root_module: { resources: [{ address: 't.a', expressions: { a: {} } }] } },
    }),
    { format_version: '1.0', values: planned },
    { ...stateFile, resources: [{ ...block, instances: [instance] }] },
    { version: 3, deployment: { resources: [entry] } },
  ] as Value[];
  const places = samples.flatMap((sample) => pathsIn(sample).map((path) => ({ sample, path })));
  const crashes = ({ sample, path }: (typeof places)[number], damage: unknown): boolean => {
    try {
      const document = readJson(withValueAt(sample, path, damage as Value));
      documentText(document, { color: false, showSensitive: false });
      document.resources.forEach((it) => [it.isLiteral(['a']), it.sourcesOf([]), it.locate(['a'])]);
      JSON.parse(document.json(false));
      return false;
    } catch (thrown) {
      return !(thrown instanceof TopoplanError);
    }
  };
  const property = fc.property(fc.constantFrom(...places), fc.jsonValue(), (place, damage) => {
    expect(crashes(place, damage)).toBe(false);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
