import type { ExpressionMap } from '../../model/expression.js';
import { suggest } from '../../model/suggestion.js';
import type { Operations } from '../../model/topology.js';
import type { Node, NodeRelationship } from '../blueprint.js';
import { expressionMapOf } from '../functions/intrinsic.js';
import type { Sections } from '../imports/sections.js';
import type { Report } from '../report.js';
import { readNodeCounts } from '../scaling/counts.js';
import type { Fragment } from '../syntax/fragment.js';
import type { Types } from '../types/node-types.js';
import { templateInterfaces, type Interfaces } from '../types/operations.js';
import type { Schema } from '../types/properties.js';
import type { Implementations } from './implementations.js';

export interface TemplateContext {
  readonly sections: Sections;
  readonly types: Types;
  readonly implementations: Implementations;
  readonly report: Report;
}

const containedIn = 'cloudify.relationships.contained_in';

/** Every node comes back, however broken, so that references to it raise no second error. */
export function readNodes(context: TemplateContext): Map<string, Node> {
  const nodes = new Map<string, Node>();
  for (const [name, template] of context.sections.named('node_templates')) {
    nodes.set(name, readNode(name, template, context));
  }
  return nodes;
}

function readNode(name: string, template: Fragment, context: TemplateContext): Node {
  const { sections, types, report } = context;
  const type = types.nodeTypeNamedBy(template.get('type'));
  const relationships = sections
    .relationshipsOf(name, template)
    .flatMap((relationship) => readRelationship(name, relationship, context) ?? []);
  const [container, second] = relationships.filter(({ isContainment }) => isContainment);
  if (container && second) {
    const message = `Node "${name}" is contained in both "${container.target}" and "${second.target}".`;
    const hint = 'Make one of the two a depends_on or connected_to relationship.';
    report.error('several-containers', message, second.locate, hint);
  }
  const settings = template.get('provider');
  const hierarchy = type?.hierarchy ?? [];
  return {
    name,
    type: type?.name ?? '',
    hierarchy,
    providerType: type?.providerType,
    isOpen: type?.isOpen ?? true,
    properties: propertiesOf(template, type, `node "${name}"`, context),
    providerSettings: settings.isSet ? expressionMapOf(settings) : undefined,
    lifecycle: expressionMapOf(template.get('lifecycle')),
    operations: operationsOf(template, 'interfaces', type?.interfaces, context),
    relationships,
    container: container?.target,
    isHost: hierarchy.some((ancestor) => ancestor.includes('cloudify.nodes.Compute')),
    counts: readNodeCounts(template, report),
    fragment: template,
    locate: template.locate,
  };
}

function readRelationship(
  source: string,
  written: Fragment,
  context: TemplateContext,
): NodeRelationship | undefined {
  const type = context.types.relationshipTypeNamedBy(written.get('type'));
  const target = targetOf(source, written.get('target'), context);
  const properties = propertiesOf(written, type, `a relationship of node "${source}"`, context);
  const { sourceInterfaces, targetInterfaces } = type ?? {};
  const sourceOperations = operationsOf(written, 'source_interfaces', sourceInterfaces, context);
  const targetOperations = operationsOf(written, 'target_interfaces', targetInterfaces, context);
  if (!type || target === undefined) {
    context.report.mute('no-host', 'scattered-group');
    return undefined;
  }
  if (type.name === 'cloudify.relationships.depends_on_lifecycle_operation') {
    checkAwaitedOperation(written, target, context);
  }
  return {
    type: type.name,
    hierarchy: type.hierarchy,
    target,
    isContainment: type.hierarchy.includes(containedIn),
    properties,
    sourceOperations,
    targetOperations,
    locate: written.locate,
  };
}

function targetOf(
  source: string,
  field: Fragment,
  { sections, report }: TemplateContext,
): string | undefined {
  const templates = sections.named('node_templates');
  const { name } = field;
  if (name === source) {
    const message = `Node "${source}" cannot have a relationship to itself.`;
    report.error('self-relationship', message, field.locateValue);
  } else if (name !== undefined && !templates.has(name)) {
    const hint = () => suggest(name, templates.keys());
    report.error('unknown-node', `There is no node "${name}".`, field.locateValue, hint);
  } else {
    return name;
  }
  return undefined;
}

function checkAwaitedOperation(
  relationship: Fragment,
  target: string,
  { sections, report }: TemplateContext,
): void {
  const field = relationship.get('properties').get('operation');
  const interfaces = sections.named('node_templates').get(target)?.get('interfaces');
  const declared = interfaces?.get('cloudify.interfaces.lifecycle').keys() ?? [];
  if (field.text && declared.includes(field.text)) return;
  const message = `"operation" must name a lifecycle operation that the template of "${target}" declares.`;
  const hint = suggest(field.text ?? '', declared);
  report.error('unknown-operation', message, field.locateValue, hint);
}

function propertiesOf(
  template: Fragment,
  type: Schema | undefined,
  owner: string,
  { types }: TemplateContext,
): ExpressionMap {
  const at = template.get('properties');
  const given = expressionMapOf(at);
  return type ? types.data.conformer.properties(given, type, { owner, at }) : given;
}

const noInterfaces: Interfaces = new Map();

function operationsOf(
  template: Fragment,
  key: string,
  inherited: Interfaces = noInterfaces,
  { implementations, report }: TemplateContext,
): Operations {
  const interfaces = templateInterfaces(inherited, template.get(key), report);
  return implementations.operations(interfaces, template.locate);
}
