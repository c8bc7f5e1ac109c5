import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readForeign } from '../../src/formats/foreign.js';
import { parseJson } from '../../src/model/json.js';
import { documentText } from '../../src/report/document-text.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';

const folder = join(sharedFolder, 'conformance', 'plans');
const files = hasShared ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
const textOf = (file: string): string => readFileSync(join(folder, file), 'utf8');
sayIfAbsent('the Terraform plans and states');

/** Every object with a mode, found by a search that knows nothing of modules. */
function addressesIn(text: string): string[] {
  const { resource_changes, values } = JSON.parse(text) as Record<string, unknown>;
  const addresses: string[] = [];
  JSON.stringify(resource_changes ?? values, (_, part: { mode?: string; address: string }) => {
    if (!part?.mode) return part;
    addresses.push(part.address);
    return null;
  });
  return addresses;
}

describe.skipIf(!hasShared)('Terraform plans and states', () => {
  it.each(files.filter((file) => file.endsWith('.json')))('%s is read whole', (file) => {
    const text = textOf(file);
    const document = readForeign(text, file);
    const { format, resources } = document.survey;
    expect(format).toBe(file.includes('-state--') ? 'terraform-state' : 'terraform-plan');
    expect([...resources.keys()].toSorted()).toEqual(addressesIn(text).toSorted());
    expect(parseJson(document.json(true))).toEqual(parseJson(text));
    expect([...readForeign(document.json(false), file).survey.resources.keys()]).toEqual([
      ...resources.keys(),
    ]);

    const shown = documentText(document, { color: false, showSensitive: false });
    const listed = document.resources.filter(
      ({ action }) => action !== 'no-op' || format === 'terraform-state',
    );
    expect(listed.filter(({ address }) => !shown.includes(address))).toEqual([]);
  });

  it('hides sensitive values wherever they are written, however short', () => {
    const hidden = readForeign(textOf('show-json-sensitive.json'), 'plan.json').json(false);
    expect(hidden).not.toMatch(/"bar"|"secret"/);
    expect(hidden).toContain('"somewhere"');
  });

  it('keeps an integer that a double would round', () => {
    const document = readForeign(textOf('made/mixed-create.json'), 'plan.json');
    expect(document.json(false)).toContain('9007199254740993');
    expect(documentText(document, { color: false, showSensitive: false })).toContain(
      '9007199254740993',
    );
  });
});
