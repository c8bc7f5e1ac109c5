import { formatInstance } from '../../src/model/address.js';
import type { Diagnostic } from '../../src/model/diagnostic.js';
import { Call, mapOperands, type Expression } from '../../src/model/expression.js';
import type { Declarations, Library } from '../../src/model/library.js';
import type { Topology } from '../../src/model/topology.js';
import { bindBlueprint, type BindOptions } from '../../src/blueprint/bind.js';
import { memoryFiles } from './memory-files.js';
import { parseBlueprint, type ParseOptions, type ParseResult } from '../../src/blueprint/parse.js';

const dependsOn = 'cloudify.relationships.depends_on';

const base: Declarations = {
  plugins: { script: 'host_agent' },
  nodeTypes: {
    'cloudify.nodes.Root': { properties: { use_external_resource: ['boolean', false] } },
    'cloudify.nodes.Compute': { from: 'cloudify.nodes.Root' },
    thing: { properties: { a: 'any?', b: 'any?' } },
  },
  relationships: {
    [dependsOn]: { properties: { connection_type: ['any', 'all_to_all'] } },
    'cloudify.relationships.contained_in': { from: dependsOn },
    needs: { from: dependsOn },
    inside: { from: 'cloudify.relationships.contained_in' },
  },
};

const cloud: Declarations = { plugins: { cloud: 'central_deployment_agent' } };

/** `base` has the node type `thing` and the relationships `needs` and `inside`. */
const library: Library = {
  find(reference) {
    if (reference === 'base') return { kind: 'base', load: () => Promise.resolve(base) };
    if (!reference.startsWith('plugin:')) return undefined;
    const [name = ''] = reference.slice('plugin:'.length).split('?');
    if (name !== 'cloud') return { kind: 'unsupported', name };
    return { kind: 'plugin', name, load: () => Promise.resolve(cloud) };
  },
};

type Texts = { readonly [path: string]: string };

/** For tests: parses `body` under a version line and, unless it has its own, an imports line. */
export function parseText(
  body: string,
  others: Texts = {},
  options: Partial<ParseOptions> = {},
): Promise<ParseResult> {
  const imports = /^imports:/m.test(body) ? '' : 'imports: [base]';
  const main = `${body}\n${imports}\ntosca_definitions_version: cloudify_dsl_1_5\n`;
  const files = memoryFiles({ 'main.yaml': main, ...others });
  return parseBlueprint('main.yaml', { files, library, ...options });
}

/** For tests: parses and binds, and gives the diagnostics of both. */
export async function bindText(
  body: string,
  options: Partial<BindOptions> = {},
  others: Texts = {},
): Promise<{ topology: Topology | undefined; diagnostics: Diagnostic[] }> {
  const { blueprint, diagnostics } = await parseText(body, others);
  if (!blueprint) return { topology: undefined, diagnostics };
  const bound = bindBlueprint(blueprint, {
    given: [],
    sensitive: new Set(),
    missingInputs: 'error',
    deployment: 'prod',
    blueprintName: 'shop',
    instanceId: (address) => `id-${formatInstance(address)}`,
    ...options,
  });
  return { topology: bound.topology, diagnostics: [...diagnostics, ...bound.diagnostics] };
}

export function codesOf({ diagnostics }: { diagnostics: readonly Diagnostic[] }): string[] {
  return diagnostics.map(({ code }) => code);
}

/** An expression with each call written as a map from its name to its arguments. */
export function outline(expression: Expression): Expression {
  if (!(expression instanceof Call)) return mapOperands(expression, outline);
  return { [expression.name]: expression.args.map(outline) };
}
