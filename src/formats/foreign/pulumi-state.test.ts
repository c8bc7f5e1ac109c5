import { expect, it } from 'vitest';
import { readJson, refusalOf } from '../../../test/support/foreign.js';
import { conceal, reveal } from '../../model/secret.js';
import { unknown } from '../../model/value.js';
import { documentText } from '../../report/document-text.js';
import { secretSignature, specialKey, unknownSentinel, type Sealer } from '../property-values.js';

const urn = (name: string): string => `urn:pulumi:dev::shop::parent$t:m:T::${name}`;
const secret = (form: object): object => ({ [specialKey]: secretSignature, ...form });
const entry = (name: string, more = {}): object => ({
  urn: urn(name),
  type: 't:m:T',
  custom: true,
  ...more,
});
const exportOf = (resources: readonly object[], more = {}): object => ({
  version: 3,
  deployment: {
    secrets_providers: { type: 'passphrase', state: { salt: 's' } },
    resources,
    ...more,
  },
});

const sealer: Sealer = { seal: btoa, open: atob };
const nested = JSON.stringify({ inner: secret({ ciphertext: '"deep-secret"' }) });
const outputs = { a: secret({ ciphertext: btoa(nested) }), b: secret({ ciphertext: btoa('7') }) };
const sealed = exportOf([entry('root', { type: 'pulumi:pulumi:Stack', outputs })]);

it('opens ciphertext with the sealer for its salt, and a secret inside a secret', () => {
  const salts: string[] = [];
  const sealerFor = (salt: string): Sealer => {
    salts.push(salt);
    return sealer;
  };
  const document = readJson(sealed, { sealerFor });
  expect(reveal(document.resources[0]?.after ?? {})).toEqual({
    value: { a: { inner: 'deep-secret' }, b: 7 },
    paths: [['a'], ['b']],
  });
  expect(document.json(true)).toContain('deep-secret');
  expect(document.json(false)).not.toMatch(/deep-secret|ciphertext/);
  expect([salts, document.warnings]).toEqual([['s'], []]);
});

it('takes what it cannot open as unknown, and says how much that is', () => {
  const document = readJson(sealed, { sealerFor: () => undefined });
  expect(reveal(document.resources[0]?.after ?? {})).toEqual(
    reveal({ a: conceal(unknown), b: conceal(unknown) }),
  );
  expect(document.warnings).toMatchObject([{ message: expect.stringContaining('2 encrypted') }]);
  expect(documentText(document, { color: false, showSensitive: true })).toContain(
    'a: (sensitive value)',
  );
});

it('hides an id that gives a secret away', () => {
  const key = secret({ plaintext: '"long-secret"' });
  const document = readJson(exportOf([entry('a', { id: 'long-secret', outputs: { key } })]));
  const text = documentText(document, { color: false, showSensitive: false });
  expect(text + document.json(false)).not.toContain('long-secret');
});

it('keeps old copies, assets and unknowns, and warns of pending operations', () => {
  const asset = { [specialKey]: 'c44067f5952c0a294b673a41bacd8c17', text: 'code' };
  const current = entry('a::b', {
    inputs: { asset, later: unknownSentinel },
    propertyDependencies: { later: [urn('c')], asset: null },
  });
  const old = entry('a::b', { delete: true });
  const pending_operations = [{ type: 'creating', resource: entry('c') }];
  const { resources, warnings } = readJson(exportOf([current, old, old], { pending_operations }));
  expect(resources.map(({ address }) => address)).toEqual(
    ['', ' (deposed 1)', ' (deposed 2)'].map((suffix) => urn('a::b') + suffix),
  );
  expect(resources[0]).toMatchObject({
    name: 'a::b',
    pulumi: { inputs: { asset, later: unknown } },
  });
  expect(['later', 'asset'].map((it) => resources[0]?.sourcesOf([it]))).toEqual([[urn('c')], []]);
  expect(warnings).toMatchObject([{ code: 'pending-operation', address: urn('c') }]);
});

it.each([{}, { plaintext: '1', ciphertext: 'x' }, { plaintext: 'hunter2' }])(
  'refuses the secret %j',
  (form) => {
    const [found] = refusalOf(exportOf([entry('a', { inputs: { key: secret(form) } })]));
    expect(found?.message).toContain('deployment.resources[0].inputs.key');
    expect(found?.message).not.toContain('hunter2');
  },
);
