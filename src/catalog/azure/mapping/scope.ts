import type { Expression } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { computed } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isSame } from '../../cloud/sameness.js';
import { containedIn } from '../../declare/names.js';
import { link } from './names.js';

/** A kind of resource that others lie in, and the two ways in which a node names its own. */
export interface Parent {
  readonly relationship: string;
  readonly property: string;
  /** The data source that finds it by name and resource group. */
  readonly source: string;
}

const group: Parent = {
  relationship: 'contained_in_resource_group',
  property: 'resource_group_name',
  source: 'azurerm_resource_group',
};

/** The target of such a relationship from the node, or from the nearest that contains it. */
export function ancestorOf(
  node: CloudNode | Neighbour,
  relationship: string,
): Neighbour | undefined {
  const [found] = node.relatedBy(...link(relationship));
  const [container] = node.relatedBy(containedIn);
  return found ?? (container && ancestorOf(container, relationship));
}

/** The name of the node's resource group. */
export function groupOf(node: CloudNode): Expression {
  const { properties } = node;
  const [own, other] = [properties.take(group.property), properties.take('resource_group')];
  const given = properties.has('resource_group') ? node.creation.take('resource_group') : null;
  return given ?? own ?? other ?? requireAncestor(node, group).attribute('name');
}

export function parentName(node: CloudNode, parent: Parent): Expression {
  return parentNode(node, parent)?.attribute('name') ?? node.properties.take(parent.property);
}

export function parentId(node: CloudNode, parent: Parent): Expression {
  return parentNode(node, parent)?.attribute('resource_id') ?? lookUpParent(node, parent)('id');
}

/** Adds the look-up of the node's parent, once. */
export function lookUpParent(node: CloudNode, parent: Parent): Handle {
  const known = lookUps.get(node);
  if (known) return known;
  const inputs = { name: parentName(node, parent), resource_group_name: groupOf(node) };
  const found = node.lookUp(parent.source, inputs, { part: 'parent' });
  lookUps.set(node, found);
  return found;
}

const lookUps = new WeakMap<CloudNode, Handle>();

/** A parent's name that is unknown whenever its id is, so that a part is replaced with its parent. */
export function tiedName(name: Expression, id: Expression): Expression {
  return computed((it) => it, name, id);
}

/** The node that is the parent, unless the property names another. */
export function parentNode(node: CloudNode, parent: Parent): Neighbour | undefined {
  const named = node.properties.take(parent.property);
  if (named === null) return requireAncestor(node, parent);
  const ancestor = ancestorOf(node, parent.relationship);
  return ancestor && isNameOf(ancestor, named) ? ancestor : undefined;
}

export function isNameOf(target: Neighbour, name: Expression): boolean {
  return [target.property('name').value, target.attribute('name')].some((it) => isSame(it, name));
}

function requireAncestor(node: CloudNode, { relationship, property }: Parent): Neighbour {
  const found = ancestorOf(node, relationship);
  if (found) return found;
  throw node.mistake(`This node needs ${property}, or a relationship ${link(relationship)[0]}.`);
}
