import { expect, it } from 'vitest';
import { writeDeployment } from '../formats/pulumi-writer.js';
import { Ledger } from '../model/ledger.js';
import { emptyState } from '../model/state.js';
import { Cipher } from './cipher.js';
import { writeLine } from './journal-line.js';
import { replay } from './replay.js';

const source = {
  description: 'It',
  get: (): string => {
    throw new Error('No secret needs a passphrase here.');
  },
};
const cipher = new Cipher(source);
const lines = ['a', 'b', 'c'].map((value, index) => {
  const outputs = { word: { kind: 'output', type: 'string', value } } as const;
  return writeLine(
    { kind: 'outputs', outputs },
    new Ledger(emptyState),
    { revision: 0, index },
    cipher,
    undefined,
  );
});
const [first = '', second = '', third = ''] = lines;
const wordAfter = (entries: string[]): unknown =>
  replay({ revision: 0, snapshot: undefined, entries }, source).state.outputs['word']?.value;

it('plays entries in order, and passes over a torn last one', () => {
  expect([wordAfter(lines), wordAfter([first, second, third.slice(0, -5)])]).toEqual(['c', 'b']);
});

it.each([
  ['altered', [first, second.replace('"b"', '"x"'), third]],
  ['lost', [second, third]],
  ['swapped', [second, first, third]],
])('refuses a journal with an entry %s', (_damage, entries) => {
  expect(() => wordAfter(entries)).toThrow(/state is damaged. Entry \d of its journal/);
});

it.each([
  ['"format": 1', '"format": 2', 'a later topoplan wrote'],
  ['"version": 3', '"version": 4', 'damaged'],
  ['"revision": 0', '"revision": "0"', '"revision" is missing or of the wrong kind'],
])('refuses a snapshot with %s changed to %s', (from, to, message) => {
  const context = { project: 'p', deployment: 'd', version: '1', time: new Date(0), cipher };
  const snapshot = writeDeployment(emptyState, context).replace(from, to);
  expect(() => replay({ revision: 1, snapshot, entries: [] }, source)).toThrow(message);
});
