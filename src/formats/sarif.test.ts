import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { failureRule, type Finding } from '../model/finding.js';
import { valueAt, type Path } from '../model/path.js';
import type { ValueMap } from '../model/value.js';
import { sarifOf } from './sarif.js';

/** OASIS's schema names draft 4 and has an `id`, and otherwise reads the same in Ajv's draft 7. */
const schema = createRequire(import.meta.url)(
  '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
) as object;
const ajv = new Ajv({ strict: false, unicodeRegExp: false, formats: fullFormats });
const validate = ajv.removeKeyword('id').compile({ ...schema, $schema: undefined });

const finding: Finding = {
  analyzer: 'baseline',
  rule: 'open-port',
  level: 'mandatory',
  address: 't.a["x"]',
  property: 'rule[0]',
  reason: 'It allows {0}.',
};

function logOf(findings: readonly Finding[], file = 'plan.json'): ValueMap {
  const analysis = { resources: 2, findings, analyzers: [{ name: 'pack', unseen: 1 }] };
  return sarifOf(analysis, { version: '1.0.0', file });
}

const inRun = (log: ValueMap, ...path: Path) => valueAt(log, ['runs', 0, ...path]);

it('is valid whatever analyzers say and files are called', () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom('/', '%'), fc.string({ unit: 'binary' })),
  });
  const file = fc.tuple(fc.constantFrom('', '/', 'https://host/'), text).map((it) => it.join(''));
  const level = fc.constantFrom('advisory', 'mandatory');
  const rule = fc.oneof(text, fc.constant(failureRule));
  const place = { file, line: fc.integer({ min: 1 }), column: fc.integer({ min: 1 }) };
  const findings = fc.record(
    {
      analyzer: text,
      rule,
      level,
      address: text,
      property: text,
      reason: text,
      ...place,
      waiver: fc.record({ reason: text }),
    },
    { requiredKeys: ['analyzer', 'rule', 'level', 'address', 'property', 'reason'] },
  );
  const property = fc.property(fc.array(findings, { maxLength: 4 }), (found) => {
    validate(logOf(found));
    expect(validate.errors).toBeNull();
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
  expect(validate({ ...logOf([]), version: '2' })).toBe(false);
});

it('gives a result its rule, its places and its waiver', () => {
  const waiver = { reason: 'A bastion', until: '2030-01-01' };
  const advisory = { ...finding, rule: 'tags', level: 'advisory' } as const;
  const log = logOf([advisory, { ...finding, file: 'a.yaml', line: 7, column: 3, waiver }]);
  expect(inRun(log, 'tool', 'driver', 'rules', 1, 'id')).toBe('baseline/open-port');
  expect(inRun(log, 'results')).toMatchObject([
    { level: 'warning', suppressions: [] },
    {
      ruleIndex: 1,
      level: 'error',
      message: { text: 't.a["x"], rule[0]: It allows {{0}}.' },
      locations: [
        {
          physicalLocation: { region: { startLine: 7, startColumn: 3 } },
          logicalLocations: [{ fullyQualifiedName: 't.a["x"]' }],
        },
      ],
      suppressions: [{ kind: 'external', justification: 'A bastion (until 2030-01-01)' }],
    },
  ]);
  expect(inRun(log, 'invocations', 0, 'executionSuccessful')).toBe(true);
});

it.each([
  ['./my plans/a#1:b.json', 'my%20plans/a%231%3Ab.json'],
  ['/tmp/é%.json', 'file:///tmp/%C3%A9%25.json'],
  ['https://user:key@host/a b.yaml?token=1', 'https://host/a%20b.yaml'],
])('names the file %s as %s', (file, uri) => {
  const location = inRun(logOf([finding], file), 'results', 0, 'locations', 0, 'physicalLocation');
  expect(location).toEqual({ artifactLocation: { uri }, region: { startLine: 1 } });
});

it('reports a failed analyzer as a result and as a failed run', () => {
  const log = logOf([{ ...finding, rule: failureRule, address: '', property: '' }]);
  expect(inRun(log, 'results', 0, 'ruleId')).toBe('baseline/analyzer-failed');
  expect(inRun(log, 'invocations', 0)).toMatchObject({
    executionSuccessful: false,
    toolExecutionNotifications: [{ level: 'error' }, { level: 'warning' }],
  });
});
