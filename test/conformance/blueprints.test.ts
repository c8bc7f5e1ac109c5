import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseBlueprint, type Blueprint, type ParseResult } from '../../src/blueprint/parse.js';
import { builtInLibrary } from '../../src/catalog/library.js';
import type { Files } from '../../src/model/files.js';
import { sharedFolder } from '../support/shared.js';

interface ExpectedNode {
  readonly type: string;
  /** `null` where Cloudify's parser could not count them. */
  readonly instances: number | null;
  readonly relationships: readonly { readonly type: string; readonly target: string }[];
}

interface Entry {
  readonly file: string;
  readonly valid: boolean;
  readonly in_scope: boolean;
  readonly resolved_imports: Record<string, string>;
  readonly nodes?: Record<string, ExpectedNode>;
  readonly inputs?: readonly string[];
  readonly outputs?: readonly string[];
  readonly capabilities?: readonly string[];
}

const folder = resolve(sharedFolder, 'conformance', 'blueprints');
const index = resolve(folder, 'expected.json');
const entries = existsSync(index) ? (JSON.parse(readFileSync(index, 'utf8')) as Entry[]) : [];
const inScope = entries.filter((entry) => entry.in_scope);

/** Cloudify reads a plugin once for each way that its import is written, and we read it once. */
function importsOnePluginTwice(entry: Entry): boolean {
  const plugins = Object.keys(entry.resolved_imports)
    .filter((reference) => reference.startsWith('plugin:'))
    .map((reference) => reference.split('?')[0]);
  return new Set(plugins).size < plugins.length;
}

const valid = inScope.filter((entry) => entry.valid);
const invalid = inScope.filter((entry) => !entry.valid && !importsOnePluginTwice(entry));
const tolerated = inScope.filter((entry) => !entry.valid && importsOnePluginTwice(entry));

/** The files on disk. No URL exists, so only the built-in library can answer one. */
function filesIn(directory: string): Files {
  const isFile = (path: string): boolean => {
    const file = resolve(directory, path);
    return existsSync(file) && statSync(file).isFile();
  };
  return {
    exists: async (path) => isFile(path),
    read: async (path) =>
      isFile(path) ? readFileSync(resolve(directory, path), 'utf8') : undefined,
  };
}

function parse({ file }: Entry): Promise<ParseResult> {
  const files = filesIn(resolve(folder, dirname(file)));
  return parseBlueprint(basename(file), { files, library: builtInLibrary });
}

function nodesOf(blueprint: Blueprint, entry: Entry): Record<string, unknown> {
  const nodes = [...blueprint.nodes].map(([name, node]) => {
    const isCounted = entry.nodes?.[name]?.instances !== null;
    const summary = {
      type: node.type,
      instances: isCounted ? blueprint.instanceCounts.get(name) : null,
      relationships: node.relationships.map(({ type, target }) => ({ type, target })),
    };
    return [name, summary] as const;
  });
  return Object.fromEntries(nodes);
}

function namesOf({ outputs }: Blueprint, kind: 'output' | 'capability'): Set<string> {
  return new Set(outputs.filter((output) => output.kind === kind).map(({ name }) => name));
}

describe('the public blueprints', () => {
  it('are present', ({ skip }) => {
    skip(entries.length === 0, '../shared/conformance/blueprints is absent');
    expect(inScope.length).toBeGreaterThan(250);
  });

  it.for(valid)('reads $file as Cloudify does', async (entry) => {
    const { blueprint, diagnostics } = await parse(entry);
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(
      blueprint && {
        nodes: nodesOf(blueprint, entry),
        inputs: new Set(blueprint.inputs.keys()),
        outputs: namesOf(blueprint, 'output'),
        capabilities: namesOf(blueprint, 'capability'),
      },
    ).toEqual({
      nodes: entry.nodes,
      inputs: new Set(entry.inputs),
      outputs: new Set(entry.outputs),
      capabilities: new Set(entry.capabilities),
    });
  });

  it('get another verdict than Cloudify in at most one case of a hundred', ({ skip }) => {
    skip(entries.length === 0, '../shared/conformance/blueprints is absent');
    expect(tolerated.length / inScope.length).toBeLessThanOrEqual(0.01);
  });

  it.for(tolerated)('accepts $file, which imports one plugin twice', async (entry) => {
    expect((await parse(entry)).blueprint).toBeDefined();
  });

  it.for(invalid)('refuses $file', async (entry) => {
    const { blueprint, diagnostics } = await parse(entry);
    expect(blueprint).toBeUndefined();
    const causes = diagnostics.map(({ code }) => code);
    expect(causes).not.toContain('internal');
    expect(causes).not.toContain('unsupported-plugin');
  });

  it.for(entries.filter((entry) => !entry.in_scope))('survives $file', async (entry) => {
    const { diagnostics } = await parse(entry);
    expect(diagnostics.filter(({ code }) => code === 'internal')).toEqual([]);
  });
});
