import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType, RefusedType } from '../../cloud/cloud-type.js';
import type { FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { regularTypes, type Regular } from '../../cloud/regular.js';
import { generatedName } from './names.js';
import { groupOf, parentId, parentName, type Parent } from './scope.js';

export interface AzureType extends CloudType {
  /** All the keys of its request, for `respelled`. */
  readonly spelling?: FieldTable;
  /** The property that holds its request, where the creating operation's input of that name wins. */
  readonly request?: string;
  /** The provider's settings that differ for one node. */
  settings?(node: CloudNode): ExpressionMap;
}

/** By the name after `cloudify.nodes.azure.`, or by the whole of one that starts otherwise. */
export type AzureTypes = { readonly [name: string]: AzureType | RefusedType };

export interface AzureRegular
  extends
    Omit<Regular, 'tested' | 'name' | 'ignoreChanges'>,
    Pick<AzureType, 'request' | 'settings'> {
  /** Attributes that count only at creation. */
  readonly ignoreChanges?: readonly string[];
  /** The members of its request that its functions read, beside `fields`. */
  readonly furtherFields?: FieldTable;
  /** For a part of another resource, which has no location and no tags. */
  readonly within?: Within;
  /** Whether it is in no resource group. */
  readonly isGroup?: boolean;
  /** The input of its creating operation that has its name. */
  readonly nameInput?: string;
  /** What differs for one node. */
  variant?(node: CloudNode): Partial<AzureRegular>;
  /** Adds the resources of its relationships, which an external node has too. */
  links?(node: CloudNode, id: Expression): void;
}

export interface Within {
  readonly parent: Parent;
  /** The attribute that takes the parent's id, if it ends so, or else its name. */
  readonly by: string;
  /** What stands between the parent's id and its name, in its own id. */
  readonly segment: string;
  /** Whether it takes the resource group beside the parent's id. */
  readonly isGrouped?: boolean;
}

type Described = AzureRegular & Regular;

export const byResourceId: ImportId = ({ property }) => property('resource_id');

/** The import id of a part of a node's resource. */
export function below(segment: string, name = 'name'): ImportId {
  return ({ property, inputs }) => {
    const id = property('resource_id');
    return id && `${pythonText(id)}/${segment}/${pythonText(inputs[name] ?? null)}`;
  };
}

function givenName({ properties, creation }: CloudNode, { nameInput }: AzureRegular): Expression {
  const own = properties.take('name');
  return (nameInput === undefined ? null : creation.take(nameInput)) ?? own;
}

function scopeOf(node: CloudNode, { within, isGroup }: AzureRegular): ExpressionMap {
  if (isGroup) return {};
  const group = { resource_group_name: groupOf(node) };
  if (!within) return group;
  const { parent, by, isGrouped } = within;
  if (!by.endsWith('_id')) return { ...group, [by]: parentName(node, parent) };
  return { ...(isGrouped && group), [by]: parentId(node, parent) };
}

function described(node: CloudNode, type: AzureRegular, name: Expression, id: Expression) {
  return { name, resource_id: id, resource_group: type.isGroup ? name : groupOf(node) };
}

function typeFor(name: Expression, type: Described): CloudType {
  return regularTypes<Described>({
    idProperty: 'name',
    givenId: () => name,
    defaultName: ({ instance }) => generatedName(instance),
    implied: () => null,
    importId: byResourceId,
    scope: scopeOf,
    inputs(node, { within }, inputs) {
      const [location, tags] = [node.properties.take('location'), node.properties.take('tags')];
      return { ...(!within && { location, tags }), ...scopeOf(node, type), ...inputs };
    },
    attributes: (main, _, node) => ({
      ...described(node, type, main('name'), main('id')),
      resource: { id: main('id'), name: main('name') },
    }),
    reference(_, { within }, node) {
      const id = within && [parentId(node, within.parent), `/${within.segment}/`, name];
      return described(node, type, name, id ? new Call('concat', id) : null);
    },
  })(type);
}

/** A type that is one main resource. */
export function regular(usual: AzureRegular): AzureType {
  const constant = { tested: 'planned', name: 'name' } as const;
  return {
    ...typeFor(null, { ...usual, ...constant }),
    spelling: { ...usual.fields, ...usual.furtherFields },
    async build(node) {
      const type = { ...usual, ...usual.variant?.(node), ...constant };
      const name = givenName(node, type);
      node.markMain(type.resource);
      // An adopted resource keeps the random name that the plugin gave it.
      const ignoreChanges = [...(type.ignoreChanges ?? []), ...(name === null ? ['name'] : [])];
      await typeFor(name, { ...type, ignoreChanges }).build(node);
      if (isExternal(node)) node.creation.ignore(...node.creation.keys);
      type.links?.(node, node.attributes.get('resource_id') ?? null);
    },
  };
}
