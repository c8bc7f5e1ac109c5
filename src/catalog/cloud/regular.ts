import type { Expression, ExpressionMap } from '../../model/expression.js';
import type { ImportId } from '../../model/resource.js';
import { mapMembers } from '../../model/value.js';
import type { CloudNode, Handle, ResourceOptions } from './cloud-node.js';
import type { CloudType, SchemaTable } from './cloud-type.js';
import { joined, translate, type FieldTable } from './field-table.js';
import { isExternal } from './ownership.js';

type Ignored = NonNullable<ResourceOptions['ignoreChanges']>;

/** A type that is one main resource. */
export interface Regular extends Omit<CloudType, 'build' | 'tables'> {
  readonly fields: FieldTable;
  /** What the plugin gets from its service, where the provider needs it said or would differ. */
  readonly defaults?: ExpressionMap;
  /** For an attribute that is left unset: the types of the target whose id it takes. */
  readonly implied?: { readonly [attribute: string]: string };
  /** The attribute that takes the node's given id, or else the family's default name, where it is left unset. */
  readonly name?: string;
  /**
   * For `use_external_resource`: the argument by which the data source of the same name finds it,
   * or a look-up of another kind. Without one, such a node has only its id.
   */
  readonly lookUp?: string | ((node: CloudNode, id: Expression) => Handle);
  readonly importId?: ImportId;
  /** Attributes that count only at creation. */
  readonly ignoreChanges?: Ignored | ((node: CloudNode) => Ignored);
  /** The tables that the functions below use. */
  readonly tables?: readonly SchemaTable[];
  /** Gives the resource's inputs, from those that all of the above has made. */
  inputs?(node: CloudNode, inputs: ExpressionMap): ExpressionMap | Promise<ExpressionMap>;
  /** Adds the resources that go with it. */
  companions?(node: CloudNode, main: Handle, inputs: ExpressionMap): void;
  /** Further runtime properties, from the resource or from its look-up. */
  attributes?(main: Handle, node: CloudNode): ExpressionMap;
}

/** What all the regular types of one plugin do alike. */
interface Conventions<Type extends Regular> {
  /** The property by which a blueprint names something that exists. */
  readonly idProperty: string;
  /** The id or name that the blueprint gives the node, or null. */
  givenId(node: CloudNode): Expression;
  /** Default: the instance's id. */
  defaultName?(node: CloudNode): Expression;
  /** The id of the node's first target of these types, or null. */
  implied(node: CloudNode, types: string): Expression;
  readonly importId: ImportId;
  /** Adds what each resource takes, such as tags. */
  inputs(node: CloudNode, type: Type, inputs: ExpressionMap): ExpressionMap;
  /** What a look-up needs besides the id, such as a resource group. */
  scope?(node: CloudNode, type: Type): ExpressionMap;
  /** The runtime properties that each node has. */
  attributes(main: Handle, type: Type, node: CloudNode): ExpressionMap;
  /** Those of an external node that has no look-up. */
  reference(id: Expression, type: Type, node: CloudNode): ExpressionMap;
}

/** Gives the function that makes a family's types from their descriptions. */
export function regularTypes<Type extends Regular>(
  conventions: Conventions<Type>,
): (type: Type) => CloudType {
  return (type) => ({
    ...type,
    tables: [{ type: type.resource, fields: type.fields }, ...(type.tables ?? [])],
    build: async (node) => {
      const main = isExternal(node)
        ? refer(node, type, conventions)
        : await make(node, type, conventions);
      if (!main) return;
      node.give({ ...conventions.attributes(main, type, node), ...type.attributes?.(main, node) });
    },
  });
}

async function make<Type extends Regular>(
  node: CloudNode,
  type: Type,
  conventions: Conventions<Type>,
): Promise<Handle> {
  const { name, importId = conventions.importId, ignoreChanges: ignored } = type;
  const written = translate(node.config, type.fields);
  const given = conventions.givenId(node);
  const unset = {
    ...type.defaults,
    ...mapMembers(type.implied ?? {}, (types) => conventions.implied(node, types)),
    ...(name !== undefined && {
      [name]: given ?? conventions.defaultName?.(node) ?? node.instance.id,
    }),
  };
  const usual = conventions.inputs(node, type, joined(unset, written));
  const inputs = (await type.inputs?.(node, usual)) ?? usual;
  const ignoreChanges = typeof ignored === 'function' ? ignored(node) : ignored;
  const main = node.resource(type.resource, inputs, { importId, ignoreChanges });
  type.companions?.(node, main, inputs);
  return main;
}

function refer<Type extends Regular>(
  node: CloudNode,
  type: Type,
  conventions: Conventions<Type>,
): Handle | undefined {
  const { resource, lookUp, name, fields } = type;
  const key = Object.keys(fields).find((it) => name !== undefined && fields[it] === name);
  const id = conventions.givenId(node) ?? (key === undefined ? null : node.config.take(key));
  if (id === null) {
    throw node.mistake(`With use_external_resource, a node needs a ${conventions.idProperty}.`);
  }
  if (typeof lookUp === 'function') return lookUp(node, id);
  if (lookUp !== undefined) {
    return node.lookUp(resource, { ...conventions.scope?.(node, type), [lookUp]: id });
  }
  node.give(conventions.reference(id, type, node));
  return undefined;
}
