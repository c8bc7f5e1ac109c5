import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bindBlueprint } from '../../src/blueprint/bind.js';
import { Intrinsic } from '../../src/blueprint/functions/intrinsic.js';
import { memoryFiles } from '../support/memory-files.js';
import { parseBlueprint, type Blueprint } from '../../src/blueprint/parse.js';
import { qualify } from '../../src/blueprint/syntax/fragment.js';
import { builtInLibrary } from '../../src/catalog/library.js';
import { formatInstance } from '../../src/model/address.js';
import type { Diagnostic } from '../../src/model/diagnostic.js';
import { isExpressionList, mapOperands, type Expression } from '../../src/model/expression.js';
import { Literal, mapMembers, mapOf } from '../../src/model/value.js';
import { codesByCause } from './language-causes.js';

interface Case {
  readonly id: string;
  readonly files: Record<string, string>;
  readonly main: string;
  readonly valid: boolean;
  readonly error_code: number | null;
  readonly error_class: string | null;
  readonly expand_error_class?: string;
  readonly nodes?: Record<string, { readonly instances: number | null }>;
}

const casesFile = new URL('../../../shared/conformance/language-cases.jsonl', import.meta.url);
const lines = existsSync(casesFile) ? readFileSync(casesFile, 'utf8').trim().split('\n') : [];
const cases = lines.map((line) => JSON.parse(line) as Case);

const parse = ({ main, files }: Case) =>
  parseBlueprint(main, { files: memoryFiles(files), library: builtInLibrary });

const bind = (blueprint: Blueprint) =>
  bindBlueprint(blueprint, {
    given: [],
    sensitive: new Set(),
    missingInputs: 'unknown',
    deployment: 'default',
    blueprintName: 'case',
    instanceId: (address) => formatInstance(address),
  });

const errorsIn = (diagnostics: readonly Diagnostic[]) =>
  diagnostics.filter(({ severity }) => severity === 'error');

/** An expression as Cloudify's parser leaves it: functions as maps, with namespaces added. */
function asWritten(expression: Expression): Expression {
  if (expression instanceof Literal) return expression.meaning;
  if (!(expression instanceof Intrinsic)) return mapOperands(expression, asWritten);
  const { name, argument, fragment } = expression;
  const args = expression.args.map((item, index) => {
    const isName = index === 0 && /^get_(input|property|attribute)$/.test(name);
    return isName && typeof item === 'string' && !/^(SELF|SOURCE|TARGET)$/.test(item)
      ? qualify(item, fragment.source)
      : asWritten(item);
  });
  return { [name]: isExpressionList(argument) ? args : (args[0] ?? null) };
}

describe("the cases from Cloudify's own tests", () => {
  it('are present', ({ skip }) => {
    skip(cases.length === 0, '../shared/conformance/language-cases.jsonl is absent');
    expect(cases.length).toBeGreaterThan(800);
  });

  it.for(cases.filter(({ valid }) => !valid))('refuses $id', async (found) => {
    const errors = errorsIn((await parse(found)).diagnostics);
    const causes = codesByCause[found.error_code ?? found.error_class ?? ''] ?? [];
    expect(errors.map(({ code }) => code)).toContainEqual(expect.toBeOneOf([...causes]));
    expect(errors.filter(({ file, line, column }) => !file || !line || !column)).toEqual([]);
  });

  it.for(cases.filter(({ valid }) => valid))('accepts $id', async (found) => {
    const { blueprint, diagnostics } = await parse(found);
    expect(errorsIn(diagnostics)).toEqual([]);
    if (!blueprint || !found.nodes) return;
    const nodes = mapMembers(mapOf(blueprint.nodes), (node) => ({
      type: node.type,
      instances:
        found.nodes?.[node.name]?.instances === null
          ? null
          : blueprint.instanceCounts.get(node.name),
      properties: asWritten(node.properties),
      relationships: node.relationships.map(({ type, target }) => ({ type, target })),
    }));
    expect(nodes).toEqual(found.nodes);
  });

  it.for(cases.filter((found) => found.expand_error_class))('cannot expand $id', async (found) => {
    const { blueprint } = await parse(found);
    const codes = blueprint && errorsIn(bind(blueprint).diagnostics).map(({ code }) => code);
    expect(codes).toContain(codesByCause[found.expand_error_class ?? '']?.[0]);
  });
});
