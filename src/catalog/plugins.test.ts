import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memoryFiles } from '../../test/support/memory-files.js';
import { hasShared, sharedFolder } from '../../test/support/shared.js';
import { parseBlueprint, type ParseResult } from '../blueprint/parse.js';
import type { Declarations, OperationDeclaration } from '../model/library.js';
import { baseTypes } from './base/types.js';
import { combine } from './declare/combination.js';
import { implementationOf } from './declare/operations.js';
import { builtInLibrary } from './library.js';
import { builtInPlugins } from './plugins.js';

const primitives = ['any', 'string', 'boolean', 'integer', 'list', 'dict'];
const managerIds = ['deployment_id', 'node_id', 'node_instance'];

/** Between them, these versions reach every generation of every plugin. */
const releases = builtInPlugins.flatMap((plugin) =>
  [undefined, '1.0', '2.5'].map((version) => ({ plugin, name: plugin.name, version })),
);

function parse(imports: readonly string[], nodes: object = {}): Promise<ParseResult> {
  const text = JSON.stringify({
    tosca_definitions_version: 'cloudify_dsl_1_3',
    imports: ['cloudify/types/types.yaml', ...imports],
    node_templates: nodes,
  });
  const files = memoryFiles({ 'blueprint.yaml': text });
  return parseBlueprint('blueprint.yaml', { files, library: builtInLibrary });
}

function operationsOf({
  nodeTypes = {},
  relationships = {},
}: Declarations): OperationDeclaration[] {
  return [
    ...Object.values(nodeTypes).map((type) => type.interfaces),
    ...Object.values(relationships).flatMap((type) => [
      type.sourceInterfaces,
      type.targetInterfaces,
    ]),
  ]
    .flatMap((interfaces) => Object.values(interfaces ?? {}))
    .flatMap((operations) => Object.values(operations));
}

function propertyTypesOf(declarations: Declarations): string[] {
  const { dataTypes, nodeTypes, relationships } = declarations;
  const types = Object.values({ ...dataTypes, ...nodeTypes, ...relationships });
  return [
    ...types.map((type) => type.properties),
    ...operationsOf(declarations).map((found) => (typeof found === 'string' ? {} : found.inputs)),
  ]
    .flatMap((properties) => Object.values(properties ?? {}))
    .map((property) => (typeof property === 'string' ? property.replace(/\?$/, '') : property[0]));
}

describe.for(releases)('$name at version $version', ({ plugin, name, version }) => {
  it('refers only to what it or the base types declare', async () => {
    const own = await plugin.load(version);
    const all = combine(baseTypes, own);
    const parents = (['dataTypes', 'nodeTypes', 'relationships'] as const).flatMap((section) =>
      Object.values(own[section] ?? {})
        .map(({ from }) => from)
        .filter((from) => from !== undefined && !all[section]?.[from]),
    );
    const known = [...primitives, ...managerIds, ...Object.keys(all.dataTypes ?? {})];
    const types = propertyTypesOf(own).filter((type) => !known.includes(type));
    const tasks = [
      ...operationsOf(own).map(implementationOf),
      ...Object.values(own.workflows ?? {}),
    ]
      .filter((task) => task !== '')
      .filter((task) => !own.plugins?.[task.slice(0, task.indexOf('.'))]);
    expect({ parents, types, tasks }).toEqual({ parents: [], types: [], tasks: [] });
  });

  it('parses with the base types alone', async () => {
    const query = version === undefined ? '' : `?version=${version}`;
    expect((await parse([`plugin:${name}${query}`])).diagnostics).toEqual([]);
  });
});

describe('the built-in plugins', () => {
  it('parse all together', async () => {
    const { diagnostics } = await parse(builtInPlugins.map(({ name }) => `plugin:${name}`));
    expect(diagnostics).toEqual([]);
  });

  it('declare every type that we owe', async ({ skip }) => {
    skip(!hasShared, '../shared/specs/node-types.tsv is absent');
    const table = readFileSync(join(sharedFolder, 'specs', 'node-types.tsv'), 'utf8');
    const rows = table.replace('MessageBugServer', 'MessageBusServer').trim().split('\n').slice(1);
    const missing = [];
    for (const [family, type = ''] of rows.map((row) => row.split('\t'))) {
      const plugin = builtInPlugins.find(({ name }) => name === `cloudify-${family}-plugin`);
      const { nodeTypes } = family === 'base' ? baseTypes : ((await plugin?.load(undefined)) ?? {});
      if (!nodeTypes?.[type]) missing.push(type);
    }
    expect(rows.length).toBeGreaterThan(250);
    expect(missing).toEqual([]);
  });

  it.for([
    ['aws', '', 'cloudify.aws.nodes.RouteTable', true],
    ['aws', '', 'cloudify.nodes.aws.ec2.RouteTable', true],
    ['aws', '1.4.10', 'cloudify.aws.nodes.RouteTable', true],
    ['aws', '1.4.10', 'cloudify.nodes.aws.ec2.RouteTable', false],
    ['openstack', '', 'cloudify.openstack.nodes.Network', true],
    ['openstack', '>=2.14', 'cloudify.nodes.openstack.Network', true],
    ['openstack', '<3', 'cloudify.nodes.openstack.Network', false],
    ['docker', '1.3.2', 'cloudify.nodes.docker.images', false],
  ] as const)('answer %s "%s" with %s: %s', async ([family, version, type, isKnown]) => {
    const reference = `plugin:cloudify-${family}-plugin${version && `?version=${version}`}`;
    const { diagnostics } = await parse([reference], { node: { type } });
    expect(diagnostics.map(({ code }) => code)).toEqual(isKnown ? [] : ['unknown-type']);
  });

  it.for([
    ['cloudify-aws-plugin', 'create', 'aws'],
    ['cloudify-aws-plugin?version=2.12.0', 'configure', 'aws'],
    ['cloudify-awssdk-plugin', 'configure', 'awssdk'],
  ] as const)('make an AWS resource of %s in %s', async ([reference, operation, plugin]) => {
    const { blueprint } = await parse([`plugin:${reference}`], {
      table: { type: 'cloudify.nodes.aws.ec2.RouteTable' },
    });
    const operations = blueprint?.nodes.get('table')?.operations;
    expect(operations?.get(`cloudify.interfaces.lifecycle.${operation}`)?.implementation).toEqual({
      kind: 'plugin',
      plugin,
      task: `cloudify_${plugin}.ec2.resources.routetable.create`,
    });
  });

  it.for([
    ['2.11.0', true],
    ['>=2.11.0', false],
  ] as const)('take a Namespace of release %s to exist already: %s', async ([version, exists]) => {
    const { blueprint } = await parse([`plugin:cloudify-kubernetes-plugin?version=${version}`], {
      space: { type: 'cloudify.kubernetes.resources.Namespace' },
    });
    expect(blueprint?.nodes.get('space')?.properties).toHaveProperty(
      'use_external_resource',
      exists,
    );
  });

  it("keep a Terraform module's settings when the Docker plugin is imported after it", async () => {
    const settings = { source: { location: 'module.zip' }, source_path: 'network' };
    const { diagnostics } = await parse(
      ['plugin:cloudify-terraform-plugin', 'plugin:cloudify-docker-plugin'],
      {
        module: {
          type: 'cloudify.nodes.terraform.Module',
          properties: { resource_config: settings },
        },
      },
    );
    expect(diagnostics).toEqual([]);
  });
});
