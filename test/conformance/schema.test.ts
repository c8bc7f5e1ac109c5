import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { asEditorReads, asParserReads, compileSchema } from '../support/schema.js';
import type { SchemaCheck } from '../support/schema.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';

interface Verdict {
  readonly file: string;
  readonly valid: boolean;
  readonly in_scope: boolean;
}

interface Case {
  readonly id: string;
  readonly files: Record<string, string>;
  readonly main: string;
  readonly valid: boolean;
}

const read = (...path: string[]): string =>
  readFileSync(join(sharedFolder, 'conformance', ...path), 'utf8');

const cases = (): Case[] =>
  read('language-cases.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Case);

sayIfAbsent('the JSON Schema against public blueprints');

describe.skipIf(!hasShared)('the JSON Schema', () => {
  let check: SchemaCheck;
  beforeAll(async () => {
    check = await compileSchema();
  });

  const errorsIn = (name: string, text: string): string[] =>
    [asParserReads(text), asEditorReads(text)]
      .filter((document) => document !== undefined)
      .flatMap((document) => check(document).map((error) => `${name}: ${error}`));

  it('passes every valid public blueprint that is in scope', () => {
    const verdicts = JSON.parse(read('blueprints', 'expected.json')) as Verdict[];
    const valid = verdicts.filter((verdict) => verdict.valid && verdict.in_scope);
    expect(valid.length).toBeGreaterThan(200);
    expect(valid.flatMap(({ file }) => errorsIn(file, read('blueprints', file)))).toEqual([]);
  });

  it("passes the main file of every valid case from Cloudify's tests", () => {
    const valid = cases().filter((found) => found.valid);
    expect(valid.length).toBeGreaterThan(400);
    expect(valid.flatMap(({ id, files, main }) => errorsIn(id, files[main] ?? ''))).toEqual([]);
  });

  it('passes the files that those cases import', () => {
    const imported = cases()
      .filter((found) => found.valid)
      .flatMap(({ id, files, main }) =>
        Object.entries(files)
          .filter(([path]) => path !== main && path.endsWith('.yaml'))
          .map(([path, text]) => [`${id} ${path}`, text] as const),
      );
    expect(imported.length).toBeGreaterThan(100);
    expect(imported.flatMap(([name, text]) => errorsIn(name, text))).toEqual([]);
  });
});
