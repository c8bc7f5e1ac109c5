import { Call, isConstant, type Expression } from '../model/expression.js';
import { limits } from '../model/limits.js';
import type { OutputDeclaration } from '../model/topology.js';
import { mapOf } from '../model/value.js';
import type { Blueprint } from './blueprint.js';
import { checkSchedules, readLabels } from './deployment-settings.js';
import { expressionOf } from './functions/intrinsic.js';
import { Resolver } from './functions/resolver.js';
import { checkAllFunctions } from './functions/scopes.js';
import type { Sections } from './imports/sections.js';
import type { Imports } from './imports/walk.js';
import { checkInputValue, readInput, type InputDeclaration } from './inputs/declaration.js';
import { inputValues } from './inputs/values.js';
import { Implementations } from './nodes/implementations.js';
import { readLifecycles } from './nodes/lifecycle.js';
import { checkHosts, orderNodes } from './nodes/node-graph.js';
import { readPlugins } from './nodes/plugins.js';
import type { FindScript } from './nodes/scripts.js';
import { readNodes } from './nodes/templates.js';
import { warnOfUnorderedReferences } from './nodes/unordered-references.js';
import { checkWorkflows } from './nodes/workflows.js';
import { Report } from './report.js';
import { rangeOf, writtenCounts } from './scaling/counts.js';
import { readGroups, readScalingGroups } from './scaling/groups.js';
import { arrangeLevels, limitInstances, totalCounts } from './scaling/levels.js';
import { versionName, type Checking } from './syntax/version.js';
import { DataTypes } from './types/data-types.js';
import { Types } from './types/node-types.js';
import { Conformer } from './types/properties.js';

type Uncounted = Omit<Blueprint, 'instanceCounts'>;

/** Gives the merged sections their meaning. The result is sound only if nothing was reported. */
export function readBlueprint(
  sections: Sections,
  imports: Imports,
  findScript: FindScript,
  checking: Checking,
): Blueprint | undefined {
  const { report } = checking;
  const types = readTypes(sections, imports, checking);
  const plugins = readPlugins(sections, types.data);
  const hasProviders = imports.providers.size > 0;
  const implementations = new Implementations(plugins, findScript, hasProviders, report);
  checkRelationshipTypes(sections, types, implementations);

  const nodes = readNodes({ sections, types, implementations, report });
  readLifecycles(nodes, (written) => (isConstant(written) ? written : undefined), report);
  const groups = readGroups(sections, types.data);
  const scalingGroups = readScalingGroups(sections, groups, report);
  const settings = sections.other('deployment_settings');
  if (settings) checkSchedules(settings, report);
  const displayName = settings?.get('display_name');
  const tags = [...sections.named('resource_tags')];
  const parts = {
    version: versionName(checking.version),
    description: sections.other('description')?.text,
    providers: [...imports.providers.values()],
    plugins: imports.plugins,
    inputs: readInputs(sections, types.data),
    types,
    nodes,
    groups,
    outputs: [...readOutputs(sections, 'output'), ...readOutputs(sections, 'capability')],
    workflows: checkWorkflows(sections, implementations, types.data),
    labels: readLabels(sections, report),
    resourceTags: mapOf(tags.map(([name, value]) => [name, expressionOf(value)])),
    displayName: displayName?.isSet ? expressionOf(displayName) : undefined,
  };

  const unscoped: Expression[] = [
    parts.providers.map((provider) => provider.settings),
    parts.outputs.map(({ value }) => value),
    [...scalingGroups.values()].map(({ counts }) => writtenCounts(counts)),
    [...parts.labels.values()],
    settings ? expressionOf(settings) : null,
  ];
  checkAllFunctions(parts, unscoped, checking);

  const order = orderNodes(nodes, report);
  if (!order) return undefined;
  checkHosts(nodes, order, report);
  if (!report.hasErrors) warnOfUnorderedReferences(nodes, order, report);
  const scaling = arrangeLevels(nodes, order, scalingGroups, report);
  if (!scaling || report.hasErrors) return undefined;
  return { ...parts, scaling, instanceCounts: defaultCounts({ ...parts, scaling }) };
}

function readTypes(sections: Sections, imports: Imports, checking: Checking): Types {
  const limit = limits.defaults + limits.defaultsPerNode * sections.named('node_templates').size;
  const conformer = new Conformer(checking.report, limit);
  const data = new DataTypes(sections.named('data_types'), conformer, checking);
  const types = new Types(sections, data, [...imports.providers.keys()]);
  for (const table of [data.table, types.nodes, types.relationships]) table.checkWritten();
  return types;
}

/** Unlike a node type's, a relationship type's implementations must exist even if it is unused. */
function checkRelationshipTypes(
  sections: Sections,
  types: Types,
  implementations: Implementations,
): void {
  for (const [name, { source }] of sections.named('relationships')) {
    const type = source.isBuiltIn ? undefined : types.relationships.get(name);
    if (!type) continue;
    for (const { implementation, inputs } of [
      ...type.sourceInterfaces.values(),
      ...type.targetInterfaces.values(),
    ]) {
      if (implementation) implementations.resolve(implementation, Object.keys(inputs));
    }
  }
}

function readInputs(sections: Sections, data: DataTypes): Map<string, InputDeclaration> {
  const inputs = new Map<string, InputDeclaration>();
  for (const [name, declaration] of sections.named('inputs')) {
    const input = readInput(name, declaration, data);
    inputs.set(name, input);
    if (input.default === undefined) continue;
    const subject = { owner: `the default of input "${name}"`, at: declaration.get('default') };
    checkInputValue(input.default, input, subject, data.conformer, data.checking.report);
  }
  return inputs;
}

function readOutputs(sections: Sections, kind: OutputDeclaration['kind']): OutputDeclaration[] {
  const declared = sections.named(kind === 'output' ? 'outputs' : 'capabilities');
  return [...declared].map(([name, output]) => ({
    name,
    kind,
    value: expressionOf(output.get('value')),
    description: output.get('description').text,
    locate: output.locate,
  }));
}

/** A count that comes from an input may yet be given another value, so it is no mistake here. */
function defaultCounts(blueprint: Uncounted): Map<string, number> {
  const { levels } = blueprint.scaling;
  const ignored = new Report();
  const options = { given: [], sensitive: new Set<string>(), missingInputs: 'unknown' } as const;
  const isFixed = levels.every(({ counts }) => !(counts.default_instances instanceof Call));
  const inputs = isFixed ? new Map() : inputValues(blueprint.inputs, options, ignored);
  const resolver = new Resolver(blueprint, inputs, {}, ignored);
  const totals = totalCounts(
    levels,
    ({ counts, node }) =>
      rangeOf(counts, (written) => resolver.settle(written, resolver.scopeOf(node)), ignored)
        .wanted,
  );
  if (isFixed) limitInstances(levels, totals);
  for (const { name, node } of levels) if (!node) totals.delete(name);
  return totals;
}
