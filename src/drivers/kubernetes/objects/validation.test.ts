import { expect, test } from 'vitest';
import { diagnosticsOf } from '../../../model/diagnostic.js';
import { formatPath } from '../../../model/path.js';
import { secretTexts } from '../../../model/redaction.js';
import { isKnown, reveal } from '../../../model/secret.js';
import { Literal, unknown, type ValueMap } from '../../../model/value.js';
import { validateInputs } from './validation.js';

const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' } };

function faultsOf(inputs: ValueMap): string[] {
  try {
    validateInputs(inputs);
    return [];
  } catch (thrown) {
    return diagnosticsOf(thrown).map(({ path = [] }) => formatPath(path));
  }
}

test('what the server sets is left out, and a literal takes its meaning', () => {
  const metadata = { name: 'a', uid: 'u', labels: null };
  const mode = new Literal('integer', 420, '0644');
  const manifest = { apiVersion: 'v1', kind: 'Pod', metadata, spec: { mode }, status: {} };
  expect(validateInputs({ manifest, wait: null })).toEqual({
    manifest: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, spec: { mode: 420 } },
  });
});

test("a Secret's text is encoded, and is secret in both forms", () => {
  const manifest = { ...secret, data: { a: 'b2xk', b: 'a2VwdA==' }, stringData: { a: 'new' } };
  const inputs = validateInputs({ manifest });
  expect(reveal(inputs).value['manifest']).toEqual({
    ...secret,
    data: { a: 'bmV3', b: 'a2VwdA==' },
  });
  expect(secretTexts(inputs)).toEqual(['bmV3', 'a2VwdA==', 'new', 'kept']);
});

test.each<ValueMap>([
  { manifest: unknown },
  { manifest: { ...secret, metadata: unknown } },
  { manifest: { ...secret, stringData: unknown } },
  { manifest: secret, timeout: unknown },
])('any part may be unknown', (inputs) => {
  expect(isKnown(validateInputs(inputs))).toBe(false);
});

test('every mistake is reported, each at its place', () => {
  const manifest = { ...secret, metadata: {}, data: { a: 'not base64' }, stringData: { b: 1 } };
  expect(faultsOf({ manifest, namespace: 'a/b', wiat: true })).toEqual([
    'wiat',
    'namespace',
    'manifest.metadata.name',
    'manifest.data.a',
    'manifest.stringData.b',
  ]);
});
