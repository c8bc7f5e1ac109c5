import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readForeign } from '../../src/formats/foreign.js';
import { parseJson } from '../../src/model/json.js';
import { documentText } from '../../src/report/document-text.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';

const folder = join(sharedFolder, 'conformance', 'states');
const textOf = (file: string): string => readFileSync(join(folder, file), 'utf8');
const files = hasShared ? readdirSync(folder).filter((file) => file.endsWith('.json')) : [];
sayIfAbsent('the Pulumi states');

const unsupported = 'checkpoint-v4-unsupported-feature.json';

/** The count in the table that comes with the files. */
function documentedCount(file: string): number {
  const rows = textOf('SOURCES.md')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));
  return Number(rows.findLast((cells) => cells[1] === file)?.[5]);
}

describe.skipIf(!hasShared)('Pulumi states', () => {
  it.each(files.filter((file) => file !== unsupported))('%s is read whole', (file) => {
    const text = textOf(file);
    const document = readForeign(text, file);
    expect(document.survey.resources.size).toBe(documentedCount(file));
    expect(parseJson(document.json(true))).toEqual(parseJson(text));
    expect(readForeign(document.json(false), file).resources.length).toBe(documentedCount(file));

    const shown = documentText(document, { color: false, showSensitive: false });
    expect(shown).toContain(`State: ${documentedCount(file)} resources.`);
    const lines = text.split('\n');
    for (const resource of document.resources) {
      const { line = 0 } = resource.locate([]) ?? {};
      expect(lines[line]).toContain(JSON.stringify(resource.pulumi?.urn));
    }
  });

  it('refuses a feature that Pulumi does not know either', () => {
    expect(() => readForeign(textOf(unsupported), unsupported)).toThrow(
      'features that are not supported: unsupported-feature',
    );
  });

  it('hides plaintext secrets, and ciphertext that is only base64', () => {
    expect(readForeign(textOf('random-password.json'), 's').json(false)).not.toContain('Qp7:');
    expect(readForeign(textOf('checkpoint-secrets.json'), 's').json(false)).not.toContain(
      'ciphertext',
    );
  });
});
